"""Typed access to the settings table. Each feature declares its own settings."""

from typing import Generic, TypeVar

from msgspec import Struct, json

from shoal.model.library import Changes, Library
from shoal.model.record import well_formed

Value = TypeVar("Value")


class Setting(Struct, Generic[Value], frozen=True):
    key: str
    shape: type[Value]
    default: Value

    def get(self, library: Library) -> Value:
        stored = library.settings.get(self.key)
        return self.default if stored is None else json.decode(stored, type=self.shape)

    def change(self, value: Value) -> Changes:
        return Changes(settings={self.key: json.encode(well_formed(value)).decode()})


# The preset that switches both papers' own methods on.
AS_PUBLISHED = Setting("as_published", bool, False)
BANNED_WORDS = Setting("banned_words", tuple[str, ...], ())
# Steps from the number of groups that is found: below zero for fewer, above for more.
GROUP_DETAIL = Setting("group_detail", int, 0)


SHOW_ENTRIES = Setting("show_entries", bool, True)  # on the Map
LAST_VISIT = Setting("last_visit", int, 0)  # when the reading list was last shown

# These decide what is fetched, and through whom, so no file may change them.
PROXY = Setting("proxy", str, "")
WEB_IMAGES = Setting("web_images", bool, False)
