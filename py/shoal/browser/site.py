"""Where the site's own files are."""

import json

import js
import polyscript
import pyodide_js
import pyscript

from shoal.browser.ffi import Js

# In a worker `pyscript.config` is empty, and its script's attribute is left as text.
_CONFIG = json.loads(polyscript.config) if pyscript.RUNNING_IN_WORKER else pyscript.config
_FOLDER: Js = js.URL.new("..", pyodide_js.lockfileBaseUrl)  # the worker has no address of its own
ADDRESS: str = _FOLDER.href
# All the sites of one github.io host share their storage, so names carry the site's path.
STORAGE_NAME: str = f"shoal:{_FOLDER.pathname}"
APP = f"{ADDRESS}{_CONFIG['app']}/"
DATA = f"{ADDRESS}{_CONFIG['data']}/"
BUILD = " ".join(_CONFIG[folder] for folder in ("interpreter", "app", "data"))
