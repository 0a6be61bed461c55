"""What started this interpreter: PyScript on the page, or the extension's loader.

PyScript evaluates strings and starts its worker from a blob, and an extension may do neither.
"""

import json
from collections.abc import Awaitable, Callable
from functools import cache

import js

from shoal.browser.ffi import Js

IN_EXTENSION: bool = js.location.protocol.endswith("-extension:")

if IN_EXTENSION:
    import loader  # static/extension/loader.mjs

    CONFIG: dict[str, str] = loader.config.to_py()
    document: Js = getattr(js, "document", None)
else:
    import polyscript
    import pyscript

    # In a worker `pyscript.config` is empty, and its script's attribute is left as text.
    CONFIG = json.loads(polyscript.config) if pyscript.RUNNING_IN_WORKER else pyscript.config
    document = pyscript.document


def start_worker() -> tuple[Awaitable[Js], Callable[[], None]]:
    """What worker.py exports, once it has run, and a way to end it."""
    if IN_EXTENSION:
        worker = loader.startWorker()
        return worker.exports, worker.end
    script = _first_script()
    if not script.isConnected:  # its worker has ended, and a script runs only once
        script = script.cloneNode()
        script.setAttribute("name", js.crypto.randomUUID())
        document.body.append(script)

    def end() -> None:
        if worker := getattr(script, "xworker", None):
            worker.terminate()
        script.remove()

    return pyscript.workers[script.getAttribute("name")], end


@cache
def _first_script() -> Js:
    """Only now on a first visit, as it would share the line and the compiler with the page."""
    document.body.append(document.querySelector("#worker").content)
    return document.querySelector("script[worker]")
