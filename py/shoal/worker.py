"""The worker's entry point."""

import sys

sys.path.insert(0, "/shoal.zip")

from shoal.browser.quick_imports import quick_imports

with quick_imports():
    import js
    import pyodide_js

    from shoal.browser.worker_host import WorkerHost
    from shoal.engine.dispatch import answer
    from shoal.engine.session import Session
    from shoal.engine.warm_up import load_knowledge

# After a fatal error Pyodide answers nothing more. A closed worker is noticed, and replaced.
pyodide_js._api.on_fatal = js.close.bind(js.self)

host = WorkerHost()
session = Session(host)
call = host.serve(lambda request: answer(session, request))
host.start(load_knowledge(session))

__export__ = ["call"]
