"""Changes that Shoal proposes, and that only the person can accept."""

from enum import Enum, StrEnum, auto
from typing import Literal

from shoal.model.record import Record


class Effect(Enum):
    """What accepting does. Several at once are carried out in this order, so that links move
    before their folders do, and a folder is merged away only once it has been worked on.
    """

    MOVE_LINK = auto()
    SPLIT_FOLDER = auto()
    MERGE_LINKS = auto()
    NEW_ADDRESS = auto()
    TRASH = auto()
    RENAME_FOLDER = auto()
    MERGE_FOLDERS = auto()
    MOVE_FOLDER = auto()


_ON_FOLDERS = Effect.SPLIT_FOLDER, Effect.RENAME_FOLDER, Effect.MERGE_FOLDERS, Effect.MOVE_FOLDER
# When Shoal looks for a kind. The others come from a newer export, a check of the links or a move.
Sought = Literal["", "import", "review"]


class Why(StrEnum):
    """The kinds of proposal. Where a subject has several, the earliest here is shown."""

    effect: Effect
    sought: Sought
    heading: str
    reason: str  # for a proposal that gives none
    deed: str  # what accepting does, with the noun in braces for its count

    def __new__(cls, key: str, *_: object) -> "Why":
        member = str.__new__(cls, key)
        member._value_ = key
        return member

    def __init__(
        self, _: str, effect: Effect, sought: Sought, heading: str, reason: str, deed: str
    ) -> None:
        self.effect, self.sought = effect, sought
        self.heading, self.reason, self.deed = heading, reason, deed

    # fmt: off
    DELETED = ("deleted", Effect.TRASH, "", "Deleted",
               "Not in the browser's latest export", "remove {link} deleted in the browser")
    DUPLICATE = ("duplicate", Effect.MERGE_LINKS, "import", "Duplicate",
                 "The same page", "merge {duplicate}")
    DEAD = ("dead", Effect.TRASH, "", "Dead",
            "The page is gone", "remove {dead link}")
    MOVED = ("moved", Effect.NEW_ADDRESS, "", "Moved",
             "The page has moved", "update {moved link}")
    JUNK = ("junk", Effect.TRASH, "import", "Junk",
            "Of no lasting use", "remove {junk link}")
    STRAY = ("stray", Effect.MOVE_LINK, "import", "Stray",
             "More like the links there", "move {stray link}")
    SIMILAR = ("similar", Effect.MOVE_LINK, "", "Similar",
               "Like those you moved", "move {similar link}")
    HEAP = ("heap", Effect.MOVE_LINK, "import", "Heap",
            "Its folder has no topic", "sort {link} out of heaps")
    DOUBTFUL = ("doubtful", Effect.MOVE_LINK, "review", "Doubtful",
                "Shoal is not sure", "confirm {doubtful filing}")
    TWIN = ("twin", Effect.MERGE_FOLDERS, "import", "Twin",
            "The same folder twice", "merge {twin folder}")
    OVERGROWN = ("overgrown", Effect.SPLIT_FOLDER, "review", "Overgrown",
                 "Long", "split {overgrown folder}")
    VAGUE = ("vague", Effect.RENAME_FOLDER, "import", "Vague name",
             "The name says little", "rename {folder}")
    AREA = ("area", Effect.MOVE_FOLDER, "review", "Area",
            "One of many side by side", "gather {folder} under areas")
    # fmt: on

    @property
    def is_about_folder(self) -> bool:
        return self.effect in _ON_FOLDERS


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
