"""The differences between two trees, as operations on ids.

Merging a newer export, the previews and going back to a version all start from these.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from shoal.model.folders import MAIN, Entry, Folder, Node
from shoal.model.sources import Snapshot


class Step(Enum):
    ADD = auto()
    MOVE = auto()
    RENAME = auto()
    REORDER = auto()
    EDIT = auto()  # anything else that a browser knows of it
    REMOVE = auto()


PLACING = Step.ADD, Step.MOVE, Step.REORDER, Step.REMOVE


class Operation(NamedTuple):
    step: Step
    was: Node  # the same as `node` if it is added
    node: Node  # as it is now, or as it was if it is removed


_NAME = {Folder: attrgetter("name"), Entry: attrgetter("title")}
_SHARED = "text", "created", "modified", "guid"
_REST = {
    Folder: attrgetter(*_SHARED),
    Entry: attrgetter(*_SHARED, "url", "tags", "icon", "attributes"),
}


def differences(before: Snapshot, after: Snapshot) -> list[Operation]:
    """In an order in which they can be made: parents arrive first and leave last."""
    earlier: dict[str, Node] = {**before.folders, **before.entries}
    found = []
    for node in filter(None, [after.folders.get(MAIN), *after.below()]):
        if (was := earlier.get(node.id)) is None:
            found.append(Operation(Step.ADD, node, node))
        elif was != node:
            found += (Operation(step, was, node) for step in _steps(was, node))
    for children in list(after.children.values()) if earlier else ():
        found += (Operation(Step.REORDER, earlier[n.id], n) for n in _shuffled(children, earlier))
    gone = (n for n in before.below() if n.id not in after.entries and n.id not in after.folders)
    return found + [Operation(Step.REMOVE, node, node) for node in gone][::-1]


def _steps(was: Node, node: Node) -> Iterator[Step]:
    kind = type(node)
    if was.parent != node.parent:
        yield Step.MOVE
    if _NAME[kind](was) != _NAME[kind](node):
        yield Step.RENAME
    if _REST[kind](was) != _REST[kind](node):
        yield Step.EDIT


def _shuffled(children: Sequence[Node], earlier: Mapping[str, Node]) -> list[Node]:
    """The fewest that must move for the rest to be in their old order, where that is known."""
    stayed = [
        (was.order, node)
        for node in children
        if (was := earlier.get(node.id)) and was.parent == node.parent and was.order
    ]
    ends: list[int] = []  # the least order that ends a rising run of each length
    lengths = []
    for order, _ in stayed:
        lengths.append(length := bisect_left(ends, order))
        ends[length : length + 1] = [order]
    wanted, shuffled = len(ends) - 1, []
    for length, (_, node) in zip(reversed(lengths), reversed(stayed), strict=True):
        if length == wanted:
            wanted -= 1
        else:
            shuffled.append(node)
    return shuffled[::-1]
