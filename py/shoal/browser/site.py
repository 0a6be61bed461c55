"""Where the site's own files are."""

import js
from pyscript import config

from shoal.browser.ffi import Js

_FOLDER: Js = js.URL.new(".", js.location.href)
ADDRESS: str = _FOLDER.href
# All the sites of one github.io host share their storage, so names carry the site's path.
STORAGE_NAME: str = f"shoal:{_FOLDER.pathname}"
APP = f"{ADDRESS}{config['app']}/"
DATA = f"{ADDRESS}{config['data']}/"
BUILD = " ".join(config[folder] for folder in ("interpreter", "app", "data"))
