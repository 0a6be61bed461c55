"""The page's entry point."""

import sys

sys.path.insert(0, "/shoal.zip")

from shoal.ui.start import start

start()
