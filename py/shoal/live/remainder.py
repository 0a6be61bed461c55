"""Making one tree's changes in another, which the person or a sync may have changed meanwhile."""

from collections import defaultdict
from collections.abc import Set

from msgspec.structs import replace

from shoal.dialects.addresses import is_same_address
from shoal.model.browser_tree import BrowserTree, is_bin
from shoal.model.folders import Entry, Folder, Node, lineage
from shoal.model.sources import Snapshot
from shoal.tree.ordering import interleaved


def remainder(
    now: BrowserTree, start: BrowserTree, end: BrowserTree, placed: Set[str], made: Set[str]
) -> BrowserTree:
    """`now` with each change from `start` to `end` whose node is still as it started.

    `placed` are the keys that change place, and `made` those of nodes that Shoal has made.
    """
    merge = _TreeMerge(now, start, end, placed, made)
    for node in end.nodes.below():
        if node.id not in end.removed:
            merge.take(node)
    for node in end.nodes.below() if end.removed else ():
        if node.id in end.removed:
            merge.take(node)
    merge.drop_what_was_made()
    return now.with_nodes(merge.in_order())


class _TreeMerge:
    def __init__(
        self,
        now: BrowserTree,
        start: BrowserTree,
        end: BrowserTree,
        placed: Set[str],
        made: Set[str],
    ) -> None:
        self._now, self._start, self._end, self._placed, self._made = now, start, end, placed, made
        self._tree = Snapshot(dict(now.nodes.folders), dict(now.nodes.entries))
        self._inside = defaultdict[str, set[str]](set)
        for parent, nodes in now.nodes.children.items():
            self._inside[parent].update(node.id for node in nodes)
        self._arrived: set[str] = set()  # in their folder, and due for their place in it

    def take(self, wanted: Node) -> None:
        was, held = self._start.nodes.node(wanted.id), self._tree.node(wanted.id)
        if held is None:
            if was is None and wanted.id not in self._made and self._is_ready(wanted.parent):
                self._move(wanted, wanted.parent)
            return
        if was is not None:
            self._tree.put(held := _reworded(held, was, wanted))
        if wanted.id not in self._placed:
            return
        if held.parent == wanted.parent:
            self._arrived.add(held.id)
        elif was and held.parent == was.parent and self._may_move(held, wanted.parent):
            self._move(held, wanted.parent)

    def drop_what_was_made(self) -> None:
        """Only a Revert ends with less than it starts with, and what goes was Shoal's own."""
        for was in reversed([*self._start.nodes.below()] if self._made else []):
            held = self._tree.node(was.id)
            is_unwanted = was.id in self._made and not self._end.nodes.node(was.id)
            if is_unwanted and held and _is_alike(held, was) and not self._inside[held.id]:
                self._inside[held.parent].remove(held.id)
                self._tree.folders.pop(held.id, None)
                self._tree.entries.pop(held.id, None)

    def in_order(self) -> Snapshot:
        tree, now, end = self._tree, self._now.nodes, self._end.nodes
        for parent in {node.parent for key in self._arrived if (node := tree.node(key))}:
            inside = self._inside[parent]
            standing = [n.id for n in now.children[parent] if n.id in inside]
            standing = [key for key in standing if key not in self._arrived]
            model = (n.id for n in end.children[parent] if n.id in inside)
            for order, key in enumerate(interleaved(standing, model), 1):
                tree.put(replace(tree.node(key) or end.folders[key], order=order))
        return tree

    def _may_move(self, held: Node, parent: str) -> bool:
        if held.id in self._end.removed and not self._is_all_as_it_was(held):
            return False
        if not self._is_ready(parent) or held.id in lineage(self._tree.folders, parent):
            return False
        tree = self._now.with_nodes(self._tree)
        return tree.is_account(held.parent) == tree.is_account(parent)

    def _is_all_as_it_was(self, held: Node) -> bool:
        """Nothing is removed that was edited since, or that holds something which is to stay."""
        was = self._start.nodes.node(held.id)
        if not (was and held.id in self._end.removed and _is_alike(held, was)):
            return False
        inside = filter(None, map(self._tree.node, self._inside[held.id]))
        return all(map(self._is_all_as_it_was, inside))

    def _is_ready(self, key: str) -> bool:
        """Whether the folder is there, and no more removed than it should be.

        One that Shoal removed, and that went when the person emptied those, is made again.
        """
        folders, wanted = self._tree.folders, self._end.nodes.folders.get(key)
        if key in folders:
            steps = (folders[step] for step in lineage(folders, key)[1:])
            return key in self._end.removed or not any(map(is_bin, steps))
        is_lost = key in self._start.removed and key not in self._end.removed
        if not (wanted and is_lost and self._is_ready(wanted.parent)):
            return False
        self._move(wanted, wanted.parent)
        return True

    def _move(self, node: Node, parent: str) -> None:
        self._inside[node.parent].discard(node.id)
        self._inside[parent].add(node.id)
        self._arrived.add(node.id)
        self._tree.put(replace(node, parent=parent))


def _reworded(held: Node, was: Node, wanted: Node) -> Node:
    for name in ("name",) if isinstance(held, Folder) else ("title", "url"):
        if getattr(held, name) == getattr(was, name) != getattr(wanted, name):
            held = replace(held, **{name: getattr(wanted, name)})
    return held


def _is_alike(held: Node, was: Node) -> bool:
    if isinstance(held, Entry) and isinstance(was, Entry):
        is_same_page = is_same_address(held.url, was.url)
        return is_same_page and (held.parent, held.title) == (was.parent, was.title)
    return replace(held, order=0) == replace(was, order=0)
