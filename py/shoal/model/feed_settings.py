"""The settings of the reading list."""

from shoal.model.settings import Setting

SHOW_ENTRIES = Setting("show_entries", bool, True)  # on the Map
LAST_VISIT = Setting("last_visit", int, 0)  # when the reading list was last shown
