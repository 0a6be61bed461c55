"""What checking a link found."""

from typing import Literal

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
