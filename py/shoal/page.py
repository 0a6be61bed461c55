"""The page's entry point."""

import sys

sys.path.insert(0, "/shoal.zip")

from shoal.browser.quick_imports import quick_imports

with quick_imports():
    from shoal.ui.start import start

start()
