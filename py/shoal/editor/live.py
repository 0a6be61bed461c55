"""Keeps the library and the browser's own bookmarks in step. Call its methods inside a job."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from shoal.editor.store import Store
from shoal.live.api import Bookmarks, digest_of
from shoal.live.journal import Journal, Plan, Stage
from shoal.live.run import Run
from shoal.live.target import Target
from shoal.model.browser_tree import BrowserTree
from shoal.model.errors import RefusalError
from shoal.model.folders import Node
from shoal.model.library import Changes, Library
from shoal.model.sources import LIVE, packed, unpacked, unpacked_as
from shoal.protocol.jobs.imports import Imported
from shoal.protocol.jobs.live import OwnChanges, Sighting
from shoal.tree.draft import drafted
from shoal.tree.trash import restore_items

PLAN, STAGE = "apply-plan", "apply-stage"
STILL_REVERTING = "The last Revert has not ended. Finish it first."


class Shelf(Protocol):
    """Storage that belongs to this browser, and is in no backup."""

    async def read(self, keys: Sequence[str]) -> Mapping[str, bytes]: ...

    async def write(self, values: Mapping[str, bytes | None]) -> None: ...


class RunResult(NamedTuple):
    is_done: bool
    made: int
    spared: int  # changes that were not made, since the browser had changed there
    refused: list[tuple[Node, str]]


class LiveBookmarks:
    def __init__(
        self,
        store: Store,
        bookmarks: Bookmarks,
        shelf: Shelf,
        call: Callable[[Sighting], Awaitable[Imported]],
        accept: Callable[[Imported], object],
    ) -> None:
        """`call` is the worker's job of following, and `accept` commits its result."""
        self.journal: Journal | None = None  # of the last Apply
        self._store, self._bookmarks, self._shelf = store, bookmarks, shelf
        self._call, self._accept = call, accept
        self._run: Run | None = None

    @property
    def unfinished(self) -> Journal | None:
        return self.journal if self.journal and not self.journal.stage.is_done else None

    @property
    def can_revert(self) -> bool:
        stage = self.journal and self.journal.stage
        return bool(stage and not (stage.is_reverting and stage.is_done))

    async def open(self) -> None:
        kept, self.journal = await self._shelf.read([PLAN, STAGE]), None
        if PLAN in kept:
            self.journal = Journal(unpacked_as(Plan, kept[PLAN]), unpacked_as(Stage, kept[STAGE]))

    async def follow(self) -> BrowserTree:
        """Returns the tree that the library has now seen."""
        self._store.check_writable()
        self._bookmarks.take_changed()
        tree, source = await self._bookmarks.tree(), self._store.library.sources.get(LIVE)
        if (digest := digest_of(tree)) not in (source.digests if source else ()):
            own, journal = OwnChanges(), self.journal
            if source and journal and source.at <= journal.stage.source_at:
                own = journal.own_changes(tree)
            sighting = Sighting(tree, digest, int(self._store.clock()), own)
            self._accept(await self._call(sighting))
        return tree

    async def plan(self) -> Plan:
        """What Apply would do now."""
        now = await self.follow()
        if journal := self.unfinished:
            if journal.stage.is_reverting:
                raise RefusalError(STILL_REVERTING)
            return Plan(now, journal.still_to_reach(now), {})
        target = Target(self._store.library, now)
        return Plan(now, target.tree, target.ids)

    async def apply(self, shown: Plan | None, progress: Callable[[int, int], object]) -> RunResult:
        """What the person was shown, or else all that differs. An unfinished one comes first."""
        if shown:
            await self.follow()
        plan = shown or await self.plan()
        if journal := self.unfinished:
            return await self._carry_out(journal, progress)
        if not plan.operations:
            return RunResult(True, 0, 0, [])
        journal = Journal(plan)
        self._begin(journal)
        await self._shelf.write({PLAN: packed(plan), STAGE: packed(journal.stage)})
        self.journal = journal
        return await self._carry_out(journal, progress)

    async def revert(self, progress: Callable[[int, int], object]) -> RunResult:
        """The library keeps its tree, so the changes can be corrected and applied again."""
        now = await self.follow()
        if not (self.journal and self.can_revert):
            return RunResult(True, 0, 0, [])
        self.journal.turn_back(now)
        return await self._carry_out(self.journal, progress)

    def stop(self) -> None:
        if self._run:
            self._run.stop()

    def _begin(self, journal: Journal) -> None:
        journal.stage.begun = journal.stage.begun or int(1000 * self._store.clock())
        journal.stage.source_at = self._store.library.sources[LIVE].at

    async def _carry_out(
        self, journal: Journal, progress: Callable[[int, int], object]
    ) -> RunResult:
        async def keep() -> None:
            await self._shelf.write({STAGE: packed(journal.stage)})

        self._begin(journal)
        run = self._run = Run(self._bookmarks, journal, keep, progress)
        try:
            await run.finish()
        finally:
            self._run = None
        missed = journal.missed(await self.follow()) if journal.stage.is_done else 0
        spared = max(0, missed - len(run.refused))
        return RunResult(journal.stage.is_done, run.made, spared, run.refused)


def saved_anew(library: Library, item_id: str) -> Changes:
    """A link that is in the trash here while the browser still has it gives no event when saved."""
    if item_id not in library.removed or item_id in library.heirs:
        return Changes()
    held = {entry.item for entry in unpacked(library.sources[LIVE].tree).entries.values()}
    return drafted(restore_items)(library, held & {item_id})
