"""A change to the tree in the making. Each step costs what it touches, not the library's size."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, wraps
from itertools import count
from typing import Concatenate, ParamSpec

from shoal.model.collages import Piece
from shoal.model.folders import MAIN, ROOTS, Entry, Folder, Node, lineage, root_folder
from shoal.model.library import Changes, Library

Arguments = ParamSpec("Arguments")


class _Contents:
    """What each folder holds."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self.nodes: defaultdict[str, dict[str, Node]] = defaultdict(dict)
        self.last_orders: defaultdict[str, int] = defaultdict(int)
        self.named: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for node in nodes:
            self.replace(None, node)

    def replace(self, old: Node | None, new: Node | None) -> None:
        if old and old.id != MAIN:
            del self.nodes[old.parent][old.id]
            if isinstance(old, Folder):
                self.named[old.above, old.name.casefold()].discard(old.id)
        if new and new.id != MAIN:
            self.nodes[new.parent][new.id] = new
            if new.order > self.last_orders[new.parent]:
                self.last_orders[new.parent] = new.order
            if isinstance(new, Folder) and new.id not in ROOTS:
                self.named[new.above, new.name.casefold()].add(new.id)


class TreeDraft:
    """It changes the library that it is given, and gathers the changes."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._changes = Changes()
        self._groups_before: dict[str, str] = {}  # of the items with a card whose entries changed
        self._moved_folders: set[str] = set()
        self._salts: defaultdict[str, count[int]] = defaultdict(lambda: count(1))

    def apply(self, changes: Changes) -> None:
        library = self.library
        for key, entry in changes.entries.items() if library.cards else ():
            for each in filter(None, (entry, library.entries.get(key))):
                if home := library.filings.get(each.item):
                    self._groups_before.setdefault(each.item, home.group)
        undo = library.apply(changes)
        self._changes.update(changes)
        for key, folder in changes.folders.items():
            if folder and (old := undo.folders[key]) and old.above != folder.above:
                self._moved_folders.add(key)
        if "_contents" in vars(self):
            for name in ("folders", "entries"):
                for key, node in getattr(changes, name).items():
                    self._contents.replace(getattr(undo, name)[key], node)

    def put(self, *nodes: Node) -> None:
        changes, folders = Changes(), self.library.folders
        for node in nodes:
            if node.parent in ROOTS and node.parent not in folders:
                changes.folders.setdefault(node.parent, root_folder(node.parent))
            if isinstance(node, Folder):
                changes.folders[node.id] = node
            else:
                changes.entries[node.id] = node
        self.apply(changes)

    def drop(self, *nodes: Node, heir: str = "") -> None:
        """What a browser later does to one of them is then done to the heir."""
        changes = Changes(heirs={node.id: heir for node in nodes if heir})
        for node in nodes:
            (changes.folders if isinstance(node, Folder) else changes.entries)[node.id] = None
        self.apply(changes)

    def inside(self, folder_id: str) -> list[Node]:
        return list(self._contents.nodes[folder_id].values())

    def below(self, folder_id: str) -> list[Node]:
        """All that is in a folder, each folder before what it holds."""
        nodes = self.inside(folder_id)
        for node in nodes:
            if isinstance(node, Folder):
                nodes += self.inside(node.id)
        return nodes

    def last_order(self, folder_id: str) -> int:
        return self._contents.last_orders[folder_id]

    def named(self, above: str, name: str) -> str | None:
        """The group inside another, or at the top, that has this name in any case."""
        return min(self._contents.named[above, name.casefold()], default=None)

    def root_of(self, folder_id: str) -> str:
        return lineage(self.library.folders, folder_id)[0]

    def is_within(self, folder_id: str, other: str) -> bool:
        return other in lineage(self.library.folders, folder_id)

    def pieces_of(self, item_id: str) -> list[Piece]:
        pieces = self.library.pieces
        return [pieces[key] for key in self._piece_keys.get(item_id, ()) if key in pieces]

    def free_id(self, wanted: str, *also_taken: dict[str, Entry] | dict[str, Folder]) -> str:
        """That id for a new node, or one like it."""
        library, key = self.library, wanted
        tables = library.entries, library.folders, library.heirs, *also_taken
        while any(key in table for table in tables):
            key = f"{wanted}-{next(self._salts[wanted])}"
        return key

    def finish(self) -> Changes:
        """The cards of the items that are now in another group are lifted, to be placed again."""
        library, before = self.library, self._groups_before
        left = {
            key
            for key, group in before.items()
            if key not in library.filings or library.filings[key].group != group
        }
        for folder_id in self._moved_folders:
            entries = (node for node in self.below(folder_id) if isinstance(node, Entry))
            left.update(e.item for e in entries if library.filings.get(e.item) is e)
        cards = library.cards
        left = left.intersection(cards).difference(self._changes.cards)
        self.apply(Changes(cards={key: None for key in left if not cards[key].latched}))
        return self._changes

    @cached_property
    def _contents(self) -> _Contents:
        return _Contents([*self.library.folders.values(), *self.library.entries.values()])

    @cached_property
    def _piece_keys(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for key, piece in self.library.pieces.items():
            keys.setdefault(piece.item, []).append(key)
        return keys


def drafted(
    steps: Callable[Concatenate[TreeDraft, Arguments], object],
) -> Callable[Concatenate[Library, Arguments], Changes]:
    """Makes a command, which leaves the library as it is, of some steps on a draft."""

    @wraps(steps)
    def command(
        library: Library, /, *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> Changes:
        steps(draft := TreeDraft(library.copy()), *arguments, **named)
        return draft.finish()

    return command
