"""What differs between two trees, as lines for a preview, in the order of the later tree."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from shoal.dialects.addresses import is_same_address
from shoal.language.wording import as_path, counted, listed
from shoal.model.folders import MAIN, ROOTS, TOOLBAR, Entry, Folder, Node, lineage
from shoal.model.sources import Snapshot
from shoal.tree.deeds import deeds_told
from shoal.tree.differences import Operation, Step, differences

NO_FOLDER = "no folder"
MOST_ORIGINS = 2  # that a line names


class ChangeLine(NamedTuple):
    place: str
    news: str
    details: list[tuple[str, str]]  # each link or folder, with where it was


class ChangeList:
    def __init__(self, before: Snapshot, after: Snapshot) -> None:
        self._before, self._after = before, after
        self._operations = [*filter(_is_shown, differences(before, after))]

    @property
    def summary(self) -> str:
        """Such as "It moves 40 links and makes 3 folders." Empty if nothing shown differs."""
        deeds = (
            (Step.MOVE, Entry, "moves {}", "link"),
            (Step.ADD, Entry, "brings back {}", "link"),
            (Step.REMOVE, Entry, "joins {} with the first", "second copy"),
            (Step.ADD, Folder, "makes {}", "folder"),
            (Step.REMOVE, Folder, "removes {}", "folder"),
            (Step.MOVE, Folder, "moves {}", "folder"),
            (Step.RENAME, Folder, "renames {}", "folder"),
        )
        parts = deeds_told(self._operations, deeds)
        return f"It {listed(parts)}." if parts else ""

    def lines(self) -> Iterator[ChangeLine]:
        """What goes, and then a line for each folder that is changed or gains links."""
        yield from self._removals()
        by_folder = defaultdict[str, list[Operation]](list)
        for each in self._operations:
            if each.step is not Step.REMOVE:
                node = each.node
                by_folder[node.id if isinstance(node, Folder) else node.parent].append(each)
        for key in (MAIN, *(node.id for node in self._after.below())):
            if key in by_folder:
                yield self._line(key, by_folder[key])

    def _removals(self) -> Iterator[ChangeLine]:
        kept = {entry.item for entry in self._after.entries.values()} - {""}
        gone = defaultdict[tuple[str, str], list[tuple[str, str]]](list)
        for step, _, node in reversed(self._operations):
            if step is Step.REMOVE:
                kind = "folder", "removed or merged"
                if isinstance(node, Entry):
                    kind = ("repeat", "removed") if node.item in kept else ("link", "removed")
                gone[kind].append((_title(node), f"was in {_place(self._before, node.parent)}"))
        return (ChangeLine(counted(len(gone[k]), k[0]), k[1], gone[k]) for k in sorted(gone))

    def _line(self, folder_id: str, operations: list[Operation]) -> ChangeLine:
        news, details, origins, counts = [], [], Counter[str](), Counter[Step]()
        for step, was, node in operations:
            said = {Step.ADD: "new", Step.RENAME: f"was “{_title(was)}”"}.get(step)
            said = said or f"from {_place(self._before, was.parent)}"
            if isinstance(node, Folder):
                news.append(f"moved {said}" if step is Step.MOVE else said)
                continue
            details.append((_title(node), f"now {node.url}" if step is Step.EDIT else said))
            counts[step] += 1
            origins[was.parent] += step is Step.MOVE
        names = [self._name(key) for key in +origins]
        source = listed(names) if len(names) <= MOST_ORIGINS else counted(len(names), "folder")
        words = {Step.MOVE: f"from {source}", Step.ADD: "added", Step.RENAME: "renamed"}
        words[Step.EDIT] = "with a new address"
        news += (f"{counted(counts[s], 'link')} {words[s]}" for s in words if counts[s])
        place = _place(self._after, folder_id)
        return ChangeLine(place if place != NO_FOLDER else "In no folder", ", ".join(news), details)

    def _name(self, folder_id: str) -> str:
        folder = self._before.folders.get(folder_id)
        return folder.label if folder and folder_id != MAIN else NO_FOLDER


def _is_shown(operation: Operation) -> bool:
    step, was, node = operation
    if step is Step.EDIT and isinstance(was, Entry) and isinstance(node, Entry):
        return bool(was.url and node.url) and not is_same_address(was.url, node.url)
    is_separator = isinstance(node, Entry) and node.is_separator
    return not (step in (Step.EDIT, Step.REORDER) or node.id in ROOTS or is_separator)


def _title(node: Node) -> str:
    return node.label if isinstance(node, Folder) else node.title or node.url


def _place(tree: Snapshot, folder_id: str) -> str:
    """With the toolbar's name, so that a move onto it or off it shows."""
    root, *steps = lineage(tree.folders, folder_id)
    is_named = root == TOOLBAR or (root != MAIN and not steps)
    shown = (tree.folders[key].label for key in [root] * is_named + steps if key in tree.folders)
    return as_path(shown) or NO_FOLDER
