"""The nodes of the one tree: folders, and the entries in them.

The Map and the outline show the folders as *groups*. They leave out the browser's roots, so that
the folders of all roots stand side by side, and what lies directly in a root is unsorted.
"""

from collections.abc import Mapping
from typing import Annotated, Final, Literal

from shoal.model.record import Record
from shoal.model.rules import BOTH_TEXTS, LATER, OURS, UNION, MergeRule

# A browser's own folders. Each name is also that folder's id.
# MAIN is the top level of a bookmarks file: Firefox's menu, and Chrome's "Other bookmarks".
Root = Literal["", "main", "toolbar", "menu", "other", "mobile", "reading"]
MAIN: Final = "main"
TOOLBAR: Final = "toolbar"  # the one root that is a group too, for the links directly on it
ROOTS = (TOOLBAR, MAIN, "menu", "other", "mobile", "reading")
TOOLBAR_NAME = "Bookmarks bar"

UNSORTED = ""  # in place of an entry's group
TOP = ""  # in place of the group above another
UNSORTED_NAME = "Unsorted"
UNTITLED = "Untitled folder"
PALETTE_SIZE = 12

# By the lower-case names of bookmark HTML: shortcuturl (the keyword), post_data and so on.
Attributes = tuple[tuple[str, str], ...]
# A list, so that no file can put a script or a style into an export.
KEPT_ATTRIBUTES = frozenset(
    {"shortcuturl", "post_data", "icon_uri", "last_charset", "last_visit", "feedurl"}
    | {"private", "toread", "data-cover", "data-important"}
)

# Who put an entry where it is. "given" is as a file had it; "waiting" is for Shoal to file.
Placed = Literal["waiting", "doubtful", "shoal", "given", "person"]
FIRMNESS: dict[Placed, int] = {"waiting": -1, "doubtful": 0, "shoal": 0, "given": 1, "person": 2}

_PERSONS = MergeRule(is_timed=True, firmness=lambda folder: folder.by_person)
_ORDER = MergeRule(OURS.combine, is_timed=True)
_PLACE = MergeRule(None, True, lambda entry: FIRMNESS[entry.placed], ("placed",))
_ATTRIBUTES = MergeRule(lambda a, b: tuple((dict(a) | dict(b) | dict(a)).items()), is_timed=True)


class Folder(Record, frozen=True):
    id: str
    name: Annotated[str, _PERSONS] = ""
    parent: Annotated[str, _PERSONS] = MAIN
    colour: Annotated[int, _ORDER] = 0  # modulo PALETTE_SIZE; subgroups use their top group's
    # The person's own, in the browser or in Shoal, so it outlasts Re-cluster and being empty.
    by_person: Annotated[bool, LATER] = False
    is_imported: bool = False  # a file had it
    is_area: Annotated[bool, LATER] = False  # it only gathers topics, as "Programming" does
    # What Shoal called it, or a group that was merged into it. No new group takes one of them.
    former_names: Annotated[tuple[str, ...], UNION] = ()
    note: Annotated[str, BOTH_TEXTS] = ""  # the person's own words about it
    order: Annotated[int, _ORDER] = 0  # among all that its parent holds, from 1; 0 is after those
    is_left_out: Annotated[bool, LATER] = False  # of pictures of the Map
    created: int = 0  # milliseconds since 1970, or 0 if not known
    modified: Annotated[int, MergeRule(max)] = 0
    text: Annotated[str, BOTH_TEXTS] = ""  # the browser's description
    guid: str = ""  # the browser's id

    @property
    def above(self) -> str:
        """The group that it is in."""
        return TOP if self.parent in ROOTS else self.parent

    @property
    def label(self) -> str:
        return self.name or UNTITLED

    @property
    def shoals_names(self) -> tuple[str, ...]:
        """To be kept when the person renames it or merges it away."""
        return self.former_names or (() if self.is_imported else (self.name,))

    @property
    def needs_name(self) -> bool:
        """Only inside the worker. A browser's folder may well have none."""
        return not (self.name or self.is_imported)


class Entry(Record, frozen=True):
    """One bookmark in one folder. Every item has at least one entry, even a note or a story.

    A bookmarklet has an address and no item, and a separator has neither.
    """

    id: str
    item: Annotated[str, LATER] = ""
    parent: Annotated[str, _PLACE] = MAIN
    placed: Placed = "given"
    order: Annotated[int, _ORDER] = 0  # as in a folder
    is_extra: Annotated[bool, _ORDER] = False  # the item's card goes with another of its entries
    created: int = 0
    modified: Annotated[int, MergeRule(max)] = 0
    guid: str = ""
    attributes: Annotated[Attributes, _ATTRIBUTES] = ()
    # None is the item's. A snapshot spells these out, and the next three, which are the item's.
    title: Annotated[str | None, LATER] = None
    text: Annotated[str | None, LATER] = None
    url: Annotated[str, LATER] = ""
    tags: Annotated[tuple[str, ...], UNION] = ()
    icon: str = ""

    @property
    def by_person(self) -> bool:
        """In the browser or in Shoal, so Re-cluster keeps it and learns from it."""
        return self.placed == "given" or self.placed == "person"

    @property
    def doubtful(self) -> bool:
        """Another group fits about as well."""
        return self.placed == "doubtful"

    @property
    def group(self) -> str:
        """What a crowded toolbar has beyond its first links is as loose as in any other root."""
        if self.parent in ROOTS and not (self.parent == TOOLBAR and self.by_person):
            return UNSORTED
        return self.parent

    @property
    def is_separator(self) -> bool:
        return not (self.item or self.url)

    @property
    def uses(self) -> Attributes:
        """A keyword or a form's data, which make it do more than open its page."""
        return tuple(pair for pair in self.attributes if pair[0] in ("shortcuturl", "post_data"))

    @property
    def is_keyword_search(self) -> bool:
        """Chrome's import makes no bookmark of such a link."""
        uses = dict(self.uses)
        return "post_data" in uses or ("shortcuturl" in uses and "%s" in self.url)


Node = Folder | Entry


def root_folder(root: str) -> Folder:
    name = TOOLBAR_NAME if root == TOOLBAR else ""
    return Folder(root, name, by_person=True, is_imported=True)


def entry_id(link: str, parent: str) -> str:
    """From where it was first seen, so that two devices give one file's entries the same ids."""
    return f"{link}-{parent}"


def lineage(folders: Mapping[str, Folder], folder_id: str) -> list[str]:
    """The folder's root, then each folder down to itself."""
    steps = [folder_id]
    while steps[-1] not in ROOTS:
        steps.append(folders[steps[-1]].parent if steps[-1] in folders else MAIN)
    return steps[::-1]
