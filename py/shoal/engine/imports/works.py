"""Recognising a reference that comes back in another format, or from a reference manager."""

import re
from functools import cached_property

from shoal.engine.imports.renaming import rename_items
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.readers.reading import Reading
from shoal.writers.citing import cite_keys

Sign = tuple[str, str]


class KnownWorks:
    """A work's id follows from how its file spelt the date and the authors, which formats change.

    Its cite key lasts. A key alone is not enough, since two libraries may each have a smith2019.
    """

    def __init__(self, draft: Library) -> None:
        self._draft = draft

    def identify(self, reading: Reading) -> None:
        """Give each work that the library has its id there."""
        draft, ids = self._draft, {}
        for work in reading.items:
            is_known = work.id in draft.items or work.id in draft.removed
            if work.citation and work.citation.key and not is_known:
                signs = _signs(work, work.citation.key)
                ids[work.id] = next(filter(None, map(self._ids.get, signs)), work.id)
                self._ids.update(dict.fromkeys(signs, ids[work.id]))
        if any(old != new for old, new in ids.items()):
            rename_items(reading, ids)

    @cached_property
    def _ids(self) -> dict[Sign, str]:
        ids: dict[Sign, str] = {}
        trash = [removal.item for removal in self._draft.removed.values() if removal.item]
        for items in (trash, self._draft.items.values()):
            works = [item for item in items if item.kind == "record"]
            keys = cite_keys(works)
            ids |= {sign: work.id for work in works for sign in _signs(work, keys[work.id])}
        return ids


def _signs(work: Item, key: str) -> list[Sign]:
    doi = dict(work.citation.details).get("doi", "") if work.citation else ""
    letters = re.sub(r"\W", "", work.label)
    return [(key.lower(), mark.casefold()) for mark in (letters, doi) if mark]
