"""Subscriptions."""

from collections.abc import Iterable
from typing import Annotated

from shoal.model.record import Record, make_id
from shoal.model.rules import LATER, MergeRule

_STATUS = MergeRule(None, False, lambda feed: feed.checked, ("problem", "is_blocked", "by_command"))


class Feed(Record, frozen=True):
    id: str
    url: str  # empty for a dropped feed file that does not give its own address
    title: Annotated[str, LATER]
    folder: Annotated[tuple[str, ...], LATER] = ()
    site: str = ""
    checked: Annotated[int, _STATUS] = 0  # when the page or the feeds command last fetched it
    problem: str = ""  # why that fetch failed
    is_blocked: bool = False  # the problem is that the page may not read it
    by_command: bool = False  # its status came from the feeds command

    @property
    def label(self) -> str:
        return self.title or self.url


def in_order(feeds: Iterable[Feed]) -> list[Feed]:
    return sorted(feeds, key=lambda feed: (feed.folder, feed.label.casefold(), feed.id))


def feed_id(url: str) -> str:
    return make_id("feed", url)
