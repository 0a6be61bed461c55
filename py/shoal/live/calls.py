"""Making the browser's tree what a journal says, one call at a time."""

from collections import Counter
from collections.abc import Awaitable, Callable
from itertools import pairwise

from shoal.live.api import Bookmarks, CallError, Details
from shoal.live.journal import Journal, title_of
from shoal.model.browser_tree import BrowserTree, browser_id
from shoal.model.folders import Entry, Node
from shoal.tree.differences import Operation, Step, differences

KEEP_EVERY = 200  # calls, after which the keys of new nodes are stored


class Run:
    """A change that is not its own makes it read the tree again, and so leave that change alone."""

    def __init__(
        self,
        bookmarks: Bookmarks,
        journal: Journal,
        keep: Callable[[], Awaitable[object]],
        progress: Callable[[int, int], object],
    ) -> None:
        """`keep` stores the journal's stage."""
        self.refused: list[tuple[Node, str]] = []  # with the browser's reason
        self.made = 0
        self.is_stopped = False
        self._bookmarks, self._journal = bookmarks, journal
        self._keep, self._progress = keep, progress
        self._tried: set[tuple[Step, str]] = set()
        self._expected: Counter[str] = Counter()  # changes that the browser has yet to tell of
        self._has_new_keys = False

    def stop(self) -> None:
        self.is_stopped = True

    async def finish(self) -> None:
        stage = self._journal.stage
        try:
            while not (stage.is_done or self.is_stopped):
                self._is_disturbed()
                stage.is_done = await self._make_the_rest(await self._bookmarks.tree())
        finally:
            await self._keep()

    async def _make_the_rest(self, now: BrowserTree) -> bool:
        goal = self._journal.still_to_reach(now)
        rest = [each for each in in_safe_order(now, goal) if _name(each) not in self._tried]
        caller, total = _Caller(self._bookmarks, now, goal), len(self._tried) + len(rest)
        await self._keep()  # which also lets the browser tell of what happened meanwhile
        for operation in rest:
            if self.is_stopped or self._is_disturbed():
                return False
            self._progress(len(self._tried), total)
            self._tried.add(_name(operation))
            await self._make(caller, operation)
        return True

    async def _make(self, caller: "_Caller", operation: Operation) -> None:
        try:
            key = await caller.make(operation)
        except CallError as error:
            self.refused.append((operation.node, str(error)))
            return
        self._expected[browser_id(key)] += 1
        self.made += 1
        if operation.step is Step.ADD:
            self._journal.stage.made[operation.node.id] = key
            self._has_new_keys = True
        if self._has_new_keys and not self.made % KEEP_EVERY:
            self._has_new_keys = False
            await self._keep()

    def _is_disturbed(self) -> bool:
        is_disturbed = False
        for node in self._bookmarks.take_changed():
            if self._expected[node]:
                self._expected[node] -= 1
            else:
                is_disturbed = True
        return is_disturbed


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


def _name(operation: Operation) -> tuple[Step, str]:
    return operation.step, operation.node.id


class _Caller:
    """Keeps track of what each folder holds, since a call says where a node goes by number."""

    def __init__(self, bookmarks: Bookmarks, now: BrowserTree, goal: BrowserTree) -> None:
        self._bookmarks, self._is_chrome = bookmarks, now.browser == "chrome"
        self._held = {key: [n.id for n in now.nodes.children[key]] for key in now.nodes.folders}
        self._parents = {node.id: node.parent for node in now.nodes.below()}
        self._made: dict[str, str] = {}
        self._follows = {
            later.id: earlier.id
            for nodes in goal.nodes.children.values()
            for earlier, later in pairwise(nodes)
        }

    async def make(self, operation: Operation) -> str:
        """Returns the key that the node has in the browser."""
        step, _, node = operation
        key, bookmarks = self._made.get(node.id, node.id), self._bookmarks
        if step is Step.RENAME:
            await bookmarks.update(browser_id(key), {"title": title_of(node)})
        elif step is Step.EDIT and isinstance(node, Entry):
            await bookmarks.update(browser_id(key), {"url": node.url})
        elif step is Step.REMOVE:
            await bookmarks.remove(browser_id(key))
        else:
            return await self._place(node, is_new=step is Step.ADD)
        return key

    async def _place(self, node: Node, *, is_new: bool) -> str:
        if (held := self._held.get(node.parent)) is None:
            raise CallError("Its folder could not be made.")
        key, index = node.id, self._index(node, held)
        place: dict[str, str | int] = {
            "parentId": browser_id(self._made.get(node.parent, node.parent))
        }
        if is_new:
            key = self._made[node.id] = await self._bookmarks.create(
                {**place, "index": index, **_content(node)}
            )
            self._held[node.id] = []
        else:
            source = self._held[self._parents[key]]
            is_later = source is held and held.index(key) < index
            # Chrome counts the places before the node has left its own, and Firefox after.
            place["index"] = index - (is_later and not self._is_chrome)
            await self._bookmarks.move(browser_id(key), place)
            source.remove(key)
            index -= is_later
        held.insert(index, node.id)
        self._parents[node.id] = node.parent
        return key

    def _index(self, node: Node, held: list[str]) -> int:
        """After the nearest that it is to follow, of those that are in the folder by now."""
        earlier = self._follows.get(node.id)
        while earlier and self._parents.get(earlier) != node.parent:
            earlier = self._follows.get(earlier)
        if not earlier:
            return 0
        return len(held) if held[-1] == earlier else held.index(earlier) + 1


def _content(node: Node) -> Details:
    if not isinstance(node, Entry):
        return {"title": node.name}
    return (
        {"type": "separator"} if node.is_separator else {"title": title_of(node), "url": node.url}
    )
