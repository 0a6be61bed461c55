"""The folder tree that an export of bookmarks will have, and the one that was imported."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from sys import maxsize

from shoal.model.folders import (
    MAIN,
    ROOTS,
    TOOLBAR,
    TOOLBAR_NAME,
    UNSORTED_FOLDER,
    UNTITLED,
    BookmarkFolder,
    Place,
    lineage,
)
from shoal.model.groups import TOP, Filing
from shoal.model.items import Extra, Item
from shoal.model.library import Library
from shoal.model.tree import UNSORTED_NAME, Tree
from shoal.model.ways import WAY, TidiedFolder

LAST = maxsize  # the order of what Shoal or the person put in a folder, after what it had


@dataclass(slots=True)
class ExportLink:
    link: Item | Extra
    place: Place  # the entry that it had in the browser, perhaps in another folder
    title: str
    is_moved: bool = False


@dataclass
class ExportFolder:
    id: str
    name: str
    record: BookmarkFolder  # a blank one for a group that no browser has had
    order: int = LAST
    links: list[ExportLink] = field(default_factory=list)
    folders: list["ExportFolder"] = field(default_factory=list)
    rank: int = 0  # its group's place among those that the person put in order

    @cached_property
    def size(self) -> int:
        return len(self.links) + sum(folder.size for folder in self.folders)

    def entries(self) -> list["ExportFolder | ExportLink | None"]:
        """In order. None is a separator."""
        ranked: list[tuple[tuple[int, int, str, int], ExportFolder | ExportLink | None]] = []
        ordered = sorted((folder for folder in self.folders if folder.rank), key=lambda f: f.rank)
        for order, folder in zip(sorted(f.order for f in ordered), ordered, strict=True):
            ranked.append(((order, -1, "", folder.rank), folder))  # they only trade places
        for folder in (folder for folder in self.folders if not folder.rank):
            rank = folder.order, int(folder.id == UNSORTED_FOLDER), folder.name.casefold(), 0
            ranked.append((rank, folder))
        for entry in self.links:
            order = LAST if entry.is_moved else entry.place.order
            ranked.append(((order, 2, "", entry.place.order), entry))
        ranked += (((order, 0, "", 0), None) for order in self.record.separators)
        return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]

    def walk(self) -> Iterator["ExportFolder"]:
        """Itself and every folder inside it."""
        yield self
        for folder in self.folders:
            yield from folder.walk()

    def root(self, root: str) -> "ExportFolder | None":
        """Of the top folder: one of the browser's own that it holds."""
        return next((folder for folder in self.folders if folder.id == root), None)


def is_bookmark(item: Item) -> bool:
    return item.url is not None and (item.kind == "bookmark" or item.starred)


def arrange(library: Library, tree: Tree) -> ExportFolder:
    """The top level of the file, which holds the other roots as folders."""
    return _Arranger(library, tree).top


def arrange_as_imported(library: Library) -> ExportFolder:
    """The folders as the browser last had them, without the links that were removed since."""
    folders = _Folders(library)
    for key in library.folders:
        folders.of_record(key)
    for link in _links(library):
        for place in link.places:
            folders.of_record(place.folder).links.append(_entry(link, place))
    return folders.of_record(MAIN)


def _links(library: Library) -> list[Item | Extra]:
    links: list[Item | Extra] = [*filter(is_bookmark, library.items.values())]
    return sorted([*links, *library.extras.values()], key=lambda link: (link.order, link.id))


def _entry(link: Item | Extra, place: Place) -> ExportLink:
    return ExportLink(link, place, link.title if place.title is None else place.title)


class _Folders:
    """Makes each folder of an export when it is first asked for."""

    def __init__(self, library: Library) -> None:
        self._records = library.folders
        self.made = {MAIN: ExportFolder(MAIN, "", self.record(MAIN))}

    def record(self, key: str) -> BookmarkFolder:
        return self._records.get(key) or BookmarkFolder(key, TOOLBAR_NAME * (key == TOOLBAR))

    def add(self, key: str, name: str, parent: ExportFolder) -> ExportFolder:
        record = self.record(key)
        is_in_place = (key in self._records or key in ROOTS) and record.parent == parent.id
        self.made[key] = ExportFolder(key, name, record, record.order if is_in_place else LAST)
        parent.folders.append(self.made[key])
        return self.made[key]

    def of_record(self, key: str) -> ExportFolder:
        if key not in self._records and key != TOOLBAR:
            return self.made[MAIN]
        record = self.record(key)
        return self.made.get(key) or self.add(key, record.name, self.of_record(record.parent))


class _Arranger:
    def __init__(self, library: Library, tree: Tree) -> None:
        self._library, self._tree, self._way = library, tree, WAY.get(library)
        self._tidied = TidiedFolder(library.folders, self._way)
        self._folders = _Folders(library)
        self.top = self._folders.made[MAIN]
        for root in library.folders.keys() & ROOTS:
            self._folders.of_record(root)
        for group in library.groups.values():  # an empty one too, unless it is only for documents
            if tree.is_folder(group.id) or (group.by_person and not tree.size(group.id)):
                self._of_group(group.id)
        for link in _links(library):
            if isinstance(link, Item):
                self._add_item(link)
            else:
                for place in link.places or [Place(order=link.order)]:
                    self._around(place.folder).links.append(_entry(link, place))

    def _add_item(self, item: Item) -> None:
        """Its home follows its filing. Its other entries stay, if their folders do."""
        home = self._tidied.home(item)
        folder = self._target(home, self._library.filings.get(item.id, Filing()))
        place = home or Place(order=item.order, created=1000 * (item.date or 0))
        is_moved = not home or folder.id != home.folder
        title = item.title if item.edited or place.title is None else place.title
        copies = [other for other in item.places if other is not home and self._stays(other)]
        if is_moved:  # to a folder that has it already, or out of a pile that has it twice
            copies = [other for other in copies if not (other.is_loose and place.is_loose)]
        if not (is_moved and any(other.folder == folder.id for other in copies)):
            folder.links.append(ExportLink(item, place, title, is_moved))
        for other in copies:
            self._around(other.folder).links.append(_entry(item, other))

    def _target(self, home: Place | None, filing: Filing) -> ExportFolder:
        kind = self._way.kind
        if home and home.folder == TOOLBAR and not home.is_loose and not filing.by_person:
            return self._folders.of_record(TOOLBAR)
        if filing.group:
            return self._of_group(filing.group)
        if (
            home
            and home.is_loose
            and (kind == "tidy" or (kind == "folders" and not home.is_overflow))
        ):
            return self._folders.of_record(home.folder)
        if kind == "tidy":
            return self.top
        made = self._folders.made.get(UNSORTED_FOLDER)
        return made or self._folders.add(UNSORTED_FOLDER, UNSORTED_NAME, self.top)

    def _stays(self, place: Place) -> bool:
        if place.is_overflow:
            return self._way.kind == "tidy"
        if place.is_loose:
            return self._way.kind != "topic"
        return place.folder == TOOLBAR or place.folder in self._library.groups

    def _around(self, folder_id: str) -> ExportFolder:
        """The folder, or what is left around it. By topic, a bookmarklet keeps its old folder."""
        if self._way.kind == "topic" and folder_id not in self._library.groups:
            return self._folders.of_record(folder_id)
        root, *steps = lineage(self._library.folders, folder_id)
        group = next((step for step in reversed(steps) if step in self._library.groups), None)
        return self._of_group(group) if group else self._folders.of_record(root)

    def _of_group(self, key: str) -> ExportFolder:
        if key == TOOLBAR or key in self._folders.made:
            return self._folders.made.get(key) or self._folders.of_record(key)
        group = self._library.groups[key]
        is_untitled = group.name == UNTITLED and self._tree.is_folder(key)
        name = self._folders.record(key).name if is_untitled else group.name
        is_top = group.parent == TOP
        parent = (
            self._folders.of_record(self._root_of(key)) if is_top else self._of_group(group.parent)
        )
        folder = self._folders.add(key, name, parent)
        folder.rank = group.order
        return folder

    def _root_of(self, group_id: str) -> str:
        """A folder keeps its root. A new group goes to the root that most of its links were in."""
        folders, items = self._library.folders, self._library.items
        if group_id in folders:
            return lineage(folders, group_id)[0]
        if self._way.kind == "topic":
            return MAIN
        homes = Counter(
            p.folder for key in self._tree.members(group_id) for p in items[key].places[:1]
        )
        roots: Counter[str] = Counter()
        for home, number in homes.items():
            roots[lineage(folders, home)[0]] += number
        root = max(sorted(roots), key=roots.__getitem__, default=MAIN)
        return MAIN if root in ("mobile", "reading") else root
