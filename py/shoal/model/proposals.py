"""Changes that Shoal proposes, and that only the person can accept."""

from enum import StrEnum

from shoal.model.record import Record


class Why(StrEnum):
    """The kinds of proposal. Where an item has several, the earliest here is shown."""

    # About an item
    DELETED = "deleted"  # in the browser, going by a newer export
    DUPLICATE = "duplicate"
    DEAD = "dead"
    MOVED = "moved"  # to another address
    JUNK = "junk"
    STRAY = "stray"
    SIMILAR = "similar"  # to items that the person has just moved
    HEAP = "heap"  # it lies in a folder that has no topic
    DOUBTFUL = "doubtful"  # Shoal filed it and is not sure, or left it unsorted
    # About a group
    TWIN = "twin"
    OVERGROWN = "overgrown"
    VAGUE = "vague"
    AREA = "area"


ABOUT_GROUPS = frozenset({Why.TWIN, Why.OVERGROWN, Why.VAGUE, Why.AREA})
REFILINGS = frozenset({Why.STRAY, Why.SIMILAR, Why.HEAP, Why.DOUBTFUL})


class Subfolder(Record, frozen=True):
    """A group that a split would make."""

    name: str
    items: tuple[str, ...]


class Proposal(Record, frozen=True):
    """Accepting removes it. Refusing keeps it, marked, so that it is not made again."""

    why: Why
    subject: str  # the id of the item or group that it is about
    sureness: float = 1.0  # from 0 to 1
    reason: str = ""  # a few words for the person, such as "404 Not Found"
    source: str = ""  # the group that the subject was in; the proposal lapses once it leaves
    target: str = ""  # the group to move or merge into; for a duplicate, the item to keep
    path: tuple[str, ...] = ()  # the names of groups to make inside `target`, one in the other
    name: str = ""  # in place of a vague one
    others: tuple[str, ...] = ()  # the next likeliest groups; for a vague name, other names
    parts: tuple[Subfolder, ...] = ()
    url: str = ""  # where a link has moved, or an archived copy of a dead one
    safe: bool = False  # Accept all takes it: Shoal is sure, and no page or address is given up
    refused: bool = False

    @property
    def key(self) -> str:
        return proposal_key(self.why, self.subject)


def proposal_key(why: Why, subject: str) -> str:
    """Its key in the library's table: a subject has one proposal of each kind."""
    return f"{why}:{subject}"
