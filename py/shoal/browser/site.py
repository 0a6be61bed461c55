"""Where the site's own files are."""

from contextlib import suppress

import js
import pyodide_js
from pyodide.ffi import JsException

from shoal.browser.ffi import Js, options
from shoal.browser.launcher import CONFIG

_FOLDER: Js = js.URL.new("..", pyodide_js.lockfileBaseUrl)  # the worker has no address of its own
ADDRESS: str = _FOLDER.href
# All the sites of one github.io host share their storage, so names carry the site's path.
STORAGE_NAME: str = f"shoal:{_FOLDER.pathname}"
APP = f"{ADDRESS}{CONFIG['app']}/"
DATA = f"{ADDRESS}{CONFIG['data']}/"
BUILD = " ".join(CONFIG[folder] for folder in ("interpreter", "app", "data"))


async def published_type(address: str) -> str | None:
    """The media type of a file that the site's owner may have put beside it, if it is there."""
    with suppress(JsException):  # offline
        answer = await js.fetch(address, options(method="HEAD", cache="no-cache"))
        if answer.ok:
            return str(answer.headers.get("Content-Type"))
    return None
