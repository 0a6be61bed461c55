"""Making the browser's tree what a journal says."""

from collections import Counter, deque
from collections.abc import Awaitable, Callable
from time import monotonic

from shoal.live.api import Bookmarks
from shoal.live.calls import CallWriter, in_safe_order
from shoal.live.journal import Journal
from shoal.model.browser_tree import BrowserTree, browser_id
from shoal.model.folders import Node
from shoal.tree.differences import Operation, Step

KEEP_EVERY = 1.0  # seconds, after which the keys of new nodes are stored
NO_FOLDER = "Its folder could not be made."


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
        self.made = 0
        self.refused: list[tuple[Node, str]] = []  # with the browser's reason
        self._bookmarks, self._journal = bookmarks, journal
        self._store, self._progress = keep, progress
        self._is_stopped = False
        self._kept_at = 0.0
        self._tried: set[tuple[Step, str]] = set()
        self._expected: Counter[str] = Counter()  # changes that the browser has yet to tell of

    def stop(self) -> None:
        self._is_stopped = True

    async def finish(self) -> None:
        stage = self._journal.stage
        try:
            while not (stage.is_done or self._is_stopped):
                self._is_disturbed()
                stage.is_done = await self._make_the_rest(await self._bookmarks.tree())
        finally:
            await self._keep()

    async def _make_the_rest(self, now: BrowserTree) -> bool:
        goal = self._journal.still_to_reach(now)
        operations = in_safe_order(now, goal)
        rest = deque(each for each in operations if (each.step, each.node.id) not in self._tried)
        writer, total = CallWriter(now, goal), len(self._tried) + len(rest)
        await self._keep()  # which also lets the browser tell of what happened meanwhile
        while rest:
            if self._is_stopped or self._is_disturbed():
                return False
            self._progress(len(self._tried), total)
            if not (batch := self._take_batch(rest, writer)):
                self._refuse(rest.popleft(), NO_FOLDER)
            elif not await self._make(batch, writer):
                return False
        return True

    def _take_batch(self, rest: deque[Operation], writer: CallWriter) -> list[Operation]:
        """It ends before the first that needs a folder which is not made yet."""
        batch: list[Operation] = []
        while rest and len(batch) < self._bookmarks.at_once:
            if rest[0].node.parent not in writer.folder_ids:
                break
            batch.append(rest.popleft())
        return batch

    async def _make(self, batch: list[Operation], writer: CallWriter) -> bool:
        """Whether all went well. The calls after one that failed may have had wrong places."""
        results = await self._bookmarks.make([*map(writer.call_for, batch)])
        is_sound = True
        for operation, (key, error) in zip(batch, results, strict=True):
            step, _, node = operation
            if error:
                if is_sound:
                    self._refuse(operation, error)
                is_sound = False
                continue
            self.made += 1
            self._tried.add((step, node.id))
            self._expected[browser_id(key if step is Step.ADD else node.id)] += 1
            if step is Step.ADD:
                self._journal.stage.made[node.id] = key
                writer.folder_ids[node.id] = browser_id(key)
        if monotonic() > self._kept_at + KEEP_EVERY:
            await self._keep()
        return is_sound

    def _refuse(self, operation: Operation, reason: str) -> None:
        self._tried.add((operation.step, operation.node.id))
        self.refused.append((operation.node, reason))

    async def _keep(self) -> None:
        await self._store()
        self._kept_at = monotonic()

    def _is_disturbed(self) -> bool:
        told = Counter(self._bookmarks.take_changed())
        foreign = told - self._expected
        self._expected -= told
        return bool(foreign)
