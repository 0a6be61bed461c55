"""Changes that Shoal proposes, and that only the person can accept."""

from enum import Enum, StrEnum, auto
from typing import Literal

from shoal.model.record import Record


class Effect(Enum):
    """What accepting does. Several at once are carried out in this order, so that links move
    before their folders do, and a folder is merged away only once it has been worked on.
    """

    REMOVE_FOLDER = auto()
    MOVE_LINK = auto()
    JOIN_ENTRY = auto()
    DISCARD_ENTRY = auto()
    MERGE_LINKS = auto()
    NEW_ADDRESS = auto()
    TRASH = auto()
    MERGE_COPY = auto()
    MERGE_FOLDERS = auto()
    COLLAPSE = auto()


_ON_ENTRIES = Effect.JOIN_ENTRY, Effect.DISCARD_ENTRY
_ON_ITEMS = Effect.MOVE_LINK, Effect.MERGE_LINKS, Effect.NEW_ADDRESS, Effect.TRASH
# When Shoal looks for a kind. The others come from a newer export, a check of the links or a move.
Sought = Literal["", "import", "review"]


class Why(StrEnum):
    """The kinds of proposal. Where a subject has several, the earliest here is shown."""

    effect: Effect
    sought: Sought
    heading: str
    reason: str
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
    BIN = ("bin", Effect.DISCARD_ENTRY, "import", "Bin",
           "Deleted in the browser, which exports its bin", "remove {link} in the browser's bin")
    DUPLICATE = ("duplicate", Effect.MERGE_LINKS, "import", "Duplicate",
                 "One page under two addresses", "merge {duplicate}")
    REPEAT = ("repeat", Effect.JOIN_ENTRY, "import", "Repeat",
              "The link stays where it is filed", "remove {needless repeat}")
    DEAD = ("dead", Effect.TRASH, "", "Dead",
            "The page is gone", "remove {dead link}")
    MOVED = ("moved", Effect.NEW_ADDRESS, "", "Moved",
             "The page has a new address", "update {moved link}")
    JUNK = ("junk", Effect.TRASH, "import", "Junk",
            "Of no lasting use", "remove {junk link}")
    SIMILAR = ("similar", Effect.MOVE_LINK, "", "Similar",
               "Like those you moved", "move {similar link}")
    HEAP = ("heap", Effect.MOVE_LINK, "import", "Heap",
            "The folder has no topic", "sort {link} out of heaps")
    EMPTY = ("empty", Effect.REMOVE_FOLDER, "import", "Empty",
             "No link is inside", "remove {empty folder}")
    COPY = ("copy", Effect.MERGE_COPY, "import", "Copy",
            "Whatever either has is kept", "merge {copied folder}")
    TWIN = ("twin", Effect.MERGE_FOLDERS, "import", "Twin",
            "Two folders for one topic", "merge {twin folder}")
    CHAIN = ("chain", Effect.COLLAPSE, "import", "Chain",
             "They hold only each other, and one name says it all", "shorten {chain} of folders")
    SCATTER = ("scatter", Effect.MERGE_FOLDERS, "import", "One link",
               "The name says nothing", "dissolve {folder} of one link")
    STRAY = ("stray", Effect.MOVE_LINK, "import", "Stray",
             "The other folder's name fits, and this one's does not", "move {stray link}")
    DOUBTFUL = ("doubtful", Effect.MOVE_LINK, "review", "Doubtful",
                "Shoal is not sure", "confirm {doubtful filing}")
    # fmt: on

    @property
    def is_guess(self) -> bool:
        """Wrong too often to accept unread, so it is listed apart and needs no answer."""
        return self in (Why.STRAY, Why.DOUBTFUL)

    @property
    def is_about_entry(self) -> bool:
        return self.effect in _ON_ENTRIES

    @property
    def is_about_item(self) -> bool:
        return self.effect in _ON_ITEMS

    @property
    def is_about_folder(self) -> bool:
        return not (self.is_about_entry or self.is_about_item)


class Proposal(Record, frozen=True):
    """Accepting removes it. Refusing keeps it, marked, so that it is not made again."""

    why: Why
    subject: str  # the id of the item, entry or group that it is about
    source: str = ""  # the group that the subject was in; the proposal lapses once it leaves
    # The group to move or merge into, or a chain's last. For a duplicate or a repeat, what is kept.
    target: str = ""
    reason: str = ""  # a few words for the person, such as "404 Not Found"
    path: tuple[str, ...] = ()  # the names of groups to make inside `target`, one in the other
    name: str = ""  # that a chain keeps
    others: tuple[str, ...] = ()  # the next likeliest groups
    url: str = ""  # where a link has moved, or an archived copy of a dead one
    gain: int = 1  # how many links and folders it puts right
    safe: bool = False  # Accept all takes it: Shoal is sure, and no page or address is given up
    refused: bool = False

    @property
    def key(self) -> str:
        return proposal_key(self.why, self.subject)


def proposal_key(why: Why, subject: str) -> str:
    """Its key in the library's table: a subject has one proposal of each kind."""
    return f"{why}:{subject}"
