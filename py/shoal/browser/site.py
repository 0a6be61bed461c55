"""Where the site's own files are."""

import js
import pyodide_js

from shoal.browser.ffi import Js
from shoal.browser.launcher import CONFIG

_FOLDER: Js = js.URL.new("..", pyodide_js.lockfileBaseUrl)  # the worker has no address of its own
ADDRESS: str = _FOLDER.href
# All the sites of one github.io host share their storage, so names carry the site's path.
STORAGE_NAME: str = f"shoal:{_FOLDER.pathname}"
APP = f"{ADDRESS}{CONFIG['app']}/"
DATA = f"{ADDRESS}{CONFIG['data']}/"
BUILD = " ".join(CONFIG[folder] for folder in ("interpreter", "app", "data"))
