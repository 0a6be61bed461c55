"""What checking a link found."""

from collections import Counter
from collections.abc import Iterable
from time import gmtime, strftime
from typing import Literal, get_args

from shoal.model.record import Record

LinkStatus = Literal["alive", "moved", "dead", "suspect", "unknown", "skipped"]


class LinkCheck(Record, frozen=True):
    url: str  # the address that was checked
    at: int
    status: LinkStatus
    reason: str = ""
    moved_to: str = ""

    @property
    def is_verdict(self) -> bool:
        """Whether it says anything about the page."""
        return self.status not in ("unknown", "skipped")


class CheckedLink(Record, frozen=True):
    """A check, and what the page calls itself."""

    check: LinkCheck
    title: str = ""
    description: str = ""


def archived_copy(url: str, date: int | None) -> str:
    """The Wayback Machine answers with the copy nearest to the time in the address."""
    when = "2" if date is None else strftime("%Y%m%d%H%M%S", gmtime(date))
    return f"https://web.archive.org/web/{when}/{url}"


def summary(links: Iterable[CheckedLink]) -> str:
    """Such as "40 alive, 2 dead, 1 unknown"."""
    counts = Counter(link.check.status for link in links)
    return ", ".join(f"{counts[each]:,} {each}" for each in get_args(LinkStatus) if counts[each])
