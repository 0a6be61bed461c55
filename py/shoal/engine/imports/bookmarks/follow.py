"""Doing in the library what was done in the browser, unless the person did otherwise in Shoal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from shoal.engine.imports.bookmarks.edits import is_later, with_dates
from shoal.model.folders import MAIN, ROOTS, TOOLBAR, UNSORTED, Entry, Folder, Node
from shoal.model.items import Item
from shoal.model.library import Changes
from shoal.model.rules import followed
from shoal.model.sources import Snapshot
from shoal.tree.differences import Operation, Step
from shoal.tree.draft import TreeDraft
from shoal.tree.moving import joined, moved, put_once
from shoal.tree.ordering import interleaved
from shoal.tree.snapshots import in_order, without_note


class Follower:
    """Adds, moves and orders. `file` and the operations have the library's ids."""

    def __init__(
        self,
        draft: TreeDraft,
        file: Snapshot,
        loose: set[str],
        *,
        clears_text: bool = False,
        prevails: bool = False,
    ) -> None:
        """With `prevails`, the browser's change is known to be later than any made in Shoal."""
        self._clears_text, self._prevails = clears_text, prevails
        self._draft, self._library, self._file, self._loose = draft, draft.library, file, loose
        self._last = cache(draft.last_order)  # in each folder, before the file added to it
        self.updated: set[str] = set()  # items
        self.changed_folders: set[str] = set()
        self.overruled: set[str] = set()  # nodes that were changed on both sides

    def follow(self, operations: Sequence[Operation], *, appends: bool) -> None:
        """With `appends`, what is added comes last, and not after its neighbour in the file."""
        arriving, moving = [], []
        for step, was, node in operations:
            if isinstance(node, Entry):
                if step is Step.ADD:
                    arriving.append(node)
                elif step is Step.MOVE and isinstance(was, Entry):
                    moving.append((was, node))
            elif step is Step.ADD:
                self._add_folder(node)
            elif step in (Step.MOVE, Step.RENAME, Step.EDIT) and isinstance(was, Folder):
                self._change_folder(step, was, node)
        self._move_entries(moving, arriving)
        self._add_entries(arriving)
        placing = Step.ADD, Step.MOVE, Step.REORDER
        self._put_in_order(n for step, _, n in operations if step in placing and not appends)

    def _home(self, folder_id: str) -> str:
        """The file's folder in the library. One deleted here comes back when it is used."""
        home = self._library.heir(self._library.folders, folder_id)
        is_new_root = home == folder_id != MAIN and home not in self._library.folders
        if home and not (is_new_root and home in self._file.folders):
            return home
        self._add_folder(self._file.folders[folder_id])
        return folder_id

    def adopt(self, folder: Folder) -> None:
        """One of Shoal's groups that the browser has is the person's folder from now on."""
        if folder.id in self._library.folders:
            self._add_folder(folder)

    def _add_folder(self, folder: Folder) -> None:
        library = self._library
        if known := library.folders.get(folder.id):
            own = replace(with_dates(known, folder), text=known.text or folder.text)
            self._draft.put(replace(own, by_person=True, is_imported=True))
        else:
            parent = self._home(folder.parent)
            colour, order = len(library.folders), self._last(parent) + folder.order
            own = replace(folder, parent=parent, colour=colour, order=order)
            self._draft.put(replace(own, by_person=True, is_imported=True))

    def _change_folder(self, step: Step, was: Folder, folder: Folder) -> None:
        library, draft = self._library, self._draft
        if (ours := library.folders.get(folder.id)) is None:
            if step is not Step.EDIT:
                self.overruled.add(folder.id)
            return
        if step is Step.EDIT:
            is_lost = not folder.text and was.text and not self._clears_text
            text = ours.text if is_lost else followed(ours, "text", was.text, folder.text)
            draft.put(replace(with_dates(ours, folder), text=text))
            return
        if ours.id in ROOTS:  # each browser has its own names for them
            return
        if step is Step.RENAME:
            new, is_free = replace(ours, name=folder.name), ours.name == was.name
        else:
            new = replace(ours, parent=self._home(folder.parent), order=0)
            is_free = ours.parent == library.heir(library.folders, was.parent)
        if (new.name, new.parent) == (ours.name, ours.parent):
            return
        is_free = is_free or self._prevails or not ours.by_person
        if is_free and not draft.is_within(new.parent, ours.id):
            draft.put(replace(new, by_person=True))
            self.changed_folders.add(ours.id)
        else:
            self.overruled.add(ours.id)

    def _move_entries(self, moves: Sequence[tuple[Entry, Entry]], arriving: list[Entry]) -> None:
        library, entries = self._library, []
        claims = Counter(library.heir(library.entries, k) for k in self._file.entries if moves)
        for was, entry in moves:
            if not (key := library.heir(library.entries, entry.id)):
                continue
            ours, is_still_loose = library.entries[key], entry.id in self._loose and not was.group
            if is_still_loose or library.heir(library.folders, entry.parent) == ours.parent:
                continue
            if key != entry.id and claims[key] > 1:  # the two were one here, and have parted there
                arriving.append(entry)
            elif self._was_moved_here(was, entry, ours) or self._is_sorted_away(entry):
                self.overruled.add(key)
            else:
                entries.append(moved(ours, self._home(entry.parent), "given"))
                self.updated.add(ours.item)
        # One that the file has twice in a folder is there twice.
        counts = Counter(
            (each.item, each.parent) for each in self._file.entries.values() if entries
        )
        self._draft.put(*(each for each in entries if counts[each.item, each.parent] > 1))
        put_once(self._draft, (each for each in entries if counts[each.item, each.parent] < 2))

    def _was_moved_here(self, was: Entry, entry: Entry, ours: Entry) -> bool:
        library = self._library
        if ours.placed != "person" or ours.parent == library.heir(library.folders, was.parent):
            return False
        clock = library.clock("entries", ours.id, "parent")
        return not (self._prevails or is_later(entry, was, clock))

    def _is_sorted_away(self, entry: Entry) -> bool:
        """Whether its folder went when everything was sorted by topic."""
        library = self._library
        return entry.parent not in ROOTS and library.heir(library.folders, entry.parent) in ROOTS

    def _add_entries(self, entries: Iterable[Entry]) -> None:
        """Of a link's new entries, one in a folder is its home rather than one in a root."""
        library, changes = self._library, Changes()
        homes: dict[str, Entry] = {}
        described = {entry.item for entry in self._file.entries.values() if entry.text}
        for entry in sorted(entries, key=lambda e: (e.id in self._loose, e.parent == TOOLBAR)):
            if ours := library.entries.get(entry.id):
                changes.entries[entry.id] = self._joined(ours, entry)
                continue
            item = library.items.get(entry.item and library.heir(library.items, entry.item))
            if entry.item and not item:
                continue
            parent = self._home(entry.parent)
            is_loose = entry.id in self._loose or self._is_sorted_away(entry)
            new = replace(entry, parent=parent, order=self._last(parent) + entry.order)
            if item:
                home = homes.get(item.id) or next(iter(library.entries_of(item.id)), None)
                if entry.item not in described:  # its file may have no descriptions at all
                    new = replace(new, text=item.text)
                new = _stored(new, item, is_extra=bool(home), is_loose=is_loose)
                if home and is_loose and not home.by_person and _adds_nothing(new, home):
                    changes.heirs[new.id] = home.id  # a pile has it twice
                    continue
                self.updated.add(item.id)
                homes.setdefault(item.id, home or new)
            changes.entries[new.id] = new
        self._draft.apply(changes)

    def _joined(self, ours: Entry, entry: Entry) -> Entry:
        """A link that nobody had filed goes to the folder that the file has it in."""
        own = {"title": ours.title, "text": ours.text, "url": ours.url, "tags": ours.tags}
        both = joined(
            ours, replace(entry, placed=ours.placed, is_extra=ours.is_extra, icon=ours.icon)
        )
        both = replace(both, **own)
        if entry.id in self._loose or self._is_sorted_away(entry):
            return both
        parent = self._home(entry.parent)
        if parent != ours.parent or ours.group == UNSORTED:
            self.updated.add(ours.item)
        return both if ours.by_person and parent == ours.parent else moved(both, parent, "given")

    def _put_in_order(self, nodes: Iterable[Node]) -> None:
        """Each comes after the one that it follows in the file."""
        library, placed = self._library, defaultdict[str, set[str]](set)
        for node in nodes:
            if node.id != MAIN:
                placed[node.parent].add(node.id)
        for parent, keys in placed.items():
            present = {node.id: node for node in self._draft.inside(parent)}
            wanted = [node.id for node in self._file.children[parent] if node.id in present]
            listed = set(wanted)
            nodes_there = in_order(library, present.values())
            standing = (n.id for n in nodes_there if n.order or n.id in listed)
            ordered = interleaved(
                [key for key in standing if key not in keys or key not in listed], wanted
            )
            self._draft.put(*_numbered([present[key] for key in ordered]))


def _stored(entry: Entry, item: Item, *, is_extra: bool, is_loose: bool) -> Entry:
    """Without what it shares with its item."""
    text = without_note(entry.text or "", item)
    return replace(
        entry,
        item=item.id,
        placed="waiting" if is_loose and not is_extra else "given",
        is_extra=is_extra,
        title=None if entry.title == item.title else entry.title,
        text=None if item.text in (text, entry.text) else text,
        url="",
        tags=(),
        icon="",
    )


def _adds_nothing(entry: Entry, home: Entry) -> bool:
    return (entry.title, entry.text, entry.uses) == (home.title, home.text, home.uses)


def _numbered(nodes: Iterable[Node]) -> list[Node]:
    """Those that need another order for all to be in this one."""
    changed: list[Node] = []
    last = 0
    for node in nodes:
        last = max(node.order, last + 1)
        if last != node.order:
            changed.append(replace(node, order=last))
    return changed
