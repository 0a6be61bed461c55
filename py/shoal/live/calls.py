"""The calls that turn one of a browser's trees into another."""

from itertools import pairwise

from shoal.live.api import ApiCall
from shoal.live.journal import title_of
from shoal.model.browser_tree import BrowserTree, browser_id
from shoal.model.folders import Entry, Node
from shoal.tree.differences import Operation, Step, differences


def in_safe_order(now: BrowserTree, goal: BrowserTree) -> list[Operation]:
    """In the goal's order, but a folder is removed only once all that is to stay has left it."""
    ranks = {node.id: rank for rank, node in enumerate(goal.nodes.below())}
    return sorted(
        differences(now.nodes, goal.nodes),
        key=lambda each: (
            each.step is Step.REMOVE,
            each.node.id in goal.removed,
            ranks.get(each.node.id, 0),
        ),
    )


class CallWriter:
    """A call says by number where a node goes, so this keeps track of what each folder holds.

    It takes every call that it writes to succeed.
    """

    def __init__(self, now: BrowserTree, goal: BrowserTree) -> None:
        # The browser's id for each folder. That of a new one is added once it is made.
        self.folder_ids = {key: browser_id(key) for key in now.nodes.folders}
        self._is_chrome = now.browser == "chrome"
        self._held = {key: [n.id for n in now.nodes.children[key]] for key in now.nodes.folders}
        self._parents = {node.id: node.parent for node in now.nodes.below()}
        self._left: set[str] = set()  # folders whose lists still have nodes that have left
        self._follows = {
            later.id: earlier.id
            for nodes in goal.nodes.children.values()
            for earlier, later in pairwise(nodes)
        }

    def call_for(self, operation: Operation) -> ApiCall:
        step, _, node = operation
        own = browser_id(node.id)
        if step is Step.RENAME:
            return ApiCall("update", [own, {"title": title_of(node)}])
        if step is Step.EDIT and isinstance(node, Entry):
            return ApiCall("update", [own, {"url": node.url}])
        if step is Step.REMOVE:
            return ApiCall("remove", [own])
        place = {"parentId": self.folder_ids[node.parent], "index": self._take_place(node)}
        if step is Step.ADD:
            return ApiCall("create", [place | _content(node)])
        return ApiCall("move", [own, place])

    def _take_place(self, node: Node) -> int:
        held = self._held.setdefault(node.parent, [])
        if node.parent in self._left:  # put off until now, as a long list is slow to search
            self._left.remove(node.parent)
            held[:] = [key for key in held if self._parents[key] == node.parent]
        index, was_before = self._index(node, held), False
        if (parent := self._parents.get(node.id)) == node.parent:
            was_before = held.index(node.id) < index
            held.remove(node.id)
        elif parent:
            self._left.add(parent)
        held.insert(index - was_before, node.id)
        self._parents[node.id] = node.parent
        # Chrome counts the places before the node has left its own, and Firefox after.
        return index if self._is_chrome else index - was_before

    def _index(self, node: Node, held: list[str]) -> int:
        """After the nearest that it is to follow, of those that are in the folder by now."""
        earlier = self._follows.get(node.id)
        while earlier and self._parents.get(earlier) != node.parent:
            earlier = self._follows.get(earlier)
        if not earlier:
            return 0
        return len(held) if held[-1] == earlier else held.index(earlier) + 1


def _content(node: Node) -> dict[str, str]:
    if not isinstance(node, Entry):
        return {"title": node.name}
    if node.is_separator:
        return {"type": "separator"}
    return {"title": title_of(node), "url": node.url}
