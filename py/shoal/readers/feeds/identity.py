"""Which entries of a feed's new fetch are those of an earlier one.

No one sign can be trusted: publishers edit headlines, add tracking to links, reuse a GUID for
every story or make new GUIDs for old ones. So each sign that agrees counts for a pair, each that
differs counts against it, and a GUID or link that several entries share counts for nothing.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from shoal.readers.addresses import page_key

MOST_COMPARED = 20  # entries that share one sign; more, and the sign says nothing
ALIKE = 0.5  # share of two texts' words that both have


class Signs(NamedTuple):
    guid: str
    link: str
    title: str
    date: int | None
    text: str

    @classmethod
    def of(cls, guid: str, url: str | None, title: str, date: int | None, text: str) -> "Signs":
        return cls(_address_key(guid), _address_key(url or ""), title, date, text)


class FeedSigns:
    """The entries of one fetch."""

    def __init__(self, entries: Sequence[Signs]) -> None:
        self.entries = entries
        distinct = set(entries)
        self._guids = Counter(entry.guid for entry in distinct)
        self._links = Counter(entry.link for entry in distinct)

    def has_own_guid(self, entry: Signs) -> bool:
        return bool(entry.guid) and self._guids[entry.guid] == 1

    def has_own_link(self, entry: Signs) -> bool:
        is_home_page = not re.search(r"/|\?[^#]|#.", entry.link)
        return not is_home_page and self._links[entry.link] == 1

    def pairs(self, earlier: Sequence[Signs], places: Iterable[int]) -> dict[int, int]:
        """Of the entries at these places, those that were there before, and where. One to one."""
        sharing: defaultdict[object, list[int]] = defaultdict(list)
        for place, entry in enumerate(earlier):
            for key in _keys(entry):
                sharing[key].append(place)
        scored = [
            (-self._agreement(new, earlier[old]), place, old)
            for place, new in ((place, self.entries[place]) for place in places)
            for old in {old for key in _keys(new) for old in sharing[key][-MOST_COMPARED:]}
        ]
        pairs: dict[int, int] = {}
        taken: set[int] = set()
        for against, place, old in sorted(scored):
            if against < 0 and place not in pairs and old not in taken:
                pairs[place] = old
                taken.add(old)
        return pairs

    def _agreement(self, new: Signs, old: Signs) -> int:
        """Above 0 for the same entry."""
        if new == old:
            return 100
        score = _likeness(new.title, old.title) + _likeness(new.text, old.text)
        if new.date and old.date:
            score += 1 if new.date == old.date else -1
        if new.guid and old.guid:
            score += self.has_own_guid(new) if new.guid == old.guid else -2
        if new.link == old.link:
            # A feed that shows one entry at a time may well use one link for all.
            score += self.has_own_link(new) * (3 if len(self.entries) > 1 else 2)
        elif new.link.partition("?")[0] != old.link.partition("?")[0]:
            score -= 1
        return score


def _keys(entry: Signs) -> list[object]:
    return [entry[1:], *filter(None, entry[:3])]


def _likeness(first: str, second: str) -> int:
    """1 if equal, -1 if unlike, and 0 if alike or if one is missing."""
    if not (first and second):
        return 0
    if first == second:
        return 1
    ones, others = (set(re.findall(r"\w+", text.casefold())) for text in (first, second))
    return 0 if len(ones & others) >= ALIKE * len(ones | others) else -1


def _address_key(address: str) -> str:
    """A fragment is kept, since it may name a post on a page, unless it is a tracker's."""
    page, _, fragment = address.partition("#")
    if not page.lower().startswith(("http://", "https://")):
        return address
    return page_key(page) + ("" if "=" in fragment else fragment)
