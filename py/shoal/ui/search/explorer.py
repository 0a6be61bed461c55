"""Runs searches and drill-downs, and keeps the stack of analyses in step with the library."""

import asyncio

from msgspec.structs import replace

from shoal.browser.dom import find
from shoal.editor.edits import Edits
from shoal.editor.search.trail import LIBRARY, Level, Part, Trail
from shoal.editor.selection import Selection
from shoal.editor.signal import Signal
from shoal.editor.store import Diff
from shoal.model.settings import AS_PUBLISHED, BANNED_WORDS
from shoal.protocol.analysis import CLUSTERING, Analysis, Clustering, Request, SearchScope
from shoal.protocol.jobs.search import ANALYSE
from shoal.protocol.queries import Clause, clauses, insisting, toggled
from shoal.ui.search.address import VIEWS, PageAddress
from shoal.ui.shell.theme import group_colour
from shoal.ui.shell.views import COLLAGE_VIEW, Views


class Explorer:
    def __init__(
        self, edits: Edits, selection: Selection, views: Views, address: PageAddress
    ) -> None:
        self.store, self.library, self.selection = edits.store, edits.library, selection
        self._edits, self._views, self._address = edits, views, address
        self.trail = Trail(Level(LIBRARY, SearchScope()))
        self._shown_level = self.trail.top
        self.results = self.trail.top.results  # on the screen, even while others are on the way
        self.clustering = CLUSTERING.get(self.library)
        self.changed: Signal[None] = Signal()  # the top level, or the view that shows it
        self.asked: Signal[None] = Signal()  # the worker has a request, and the page is idle
        self.picked: Signal[None] = Signal()  # the part shown, the ticks or the selection
        self._box = find("#search")
        self._is_search_queued = self._is_refresh_queued = False
        edits.store.changed.listen(self._on_diff)
        selection.changed.listen(lambda _: self._on_selection())
        views.changed.listen(self._on_view)
        address.moved.listen(self.go_to)
        self.view = ""
        self._on_view(views.current)

    @property
    def is_narrowed(self) -> bool:
        """Whether there are hits, as against the whole library or a group."""
        return self.trail.top.scope.is_ranked or self.trail.depth > 0

    @property
    def is_showing(self) -> bool:
        return self.view in VIEWS or (self.view == "map" and self.is_narrowed)

    def colour(self, hit: int) -> str:
        results = self.results
        return group_colour(results.analysis.clusters[results.cluster_of[hit]].colour)

    def listed_ids(self) -> list[str]:
        ids = self.results.ids_of(self.results.listed())
        return [item_id for item_id in ids if item_id in self.library.items]

    def search(self, *, is_typed: bool = False) -> None:
        """Keys that come while a search runs make one more search, not one each."""

        async def work() -> None:
            self._is_search_queued = False
            self._start_over(self.selection.group)
            await self._reveal()

        if not self._is_search_queued:
            self._is_search_queued = True
            jobs = self._edits.jobs
            (jobs.run_soonest if is_typed else jobs.run)("Searching", work)

    def clear(self) -> None:
        self._box.value = ""
        self.selection.select()
        self.search()

    def insist(self, word: str) -> None:
        """Search for a word as it was typed, where it had been corrected."""
        self._box.value = insisting(self._box.value, word)
        self.search()

    def refine(self, clause: Clause) -> None:
        """Switch a clause on or off: in the query, or if the person is inside something, there."""
        top = self.trail.top
        if self.trail.depth == 0 and (top.scope.group is None or not self.is_showing):
            self._box.value = toggled(self._box.value, clause)
            self.search()
        elif clause in clauses(top.scope.query):
            self._edits.jobs.run("", lambda: self._drop_clause(clause))
        else:
            scope = replace(top.scope_in(self.library), query=toggled(top.scope.query, clause))
            self._push(Level(str(clause), scope, is_filter=True))

    def drill(self, part: Part) -> None:
        part = self.results.with_selected(self.results.as_listed(part), self.selection.keys)
        within = tuple(self.results.ids_of(part.hits))
        if len(within) < len(self.results.ids):
            self._push(Level(part.name, replace(self._shown_level.scope, within=within)))
            self.selection.select()

    def more_like(self, item_id: str) -> None:
        if self.trail.top.scope != (scope := SearchScope(like=item_id)):
            self._push(Level(f"Like “{self.library.items[item_id].label}”", scope))

    def go_to(self, depth: int) -> None:
        async def work() -> None:
            self.trail.depth = max(0, min(depth, len(self.trail.levels) - 1))
            self._address.move_to(self.trail.depth)
            await self.settle()

        self._edits.jobs.run("", work)

    def show(self, part: Part | None) -> None:
        self.results.shown, self.results.ticked = part, set()
        self.picked.send(None)

    def tick(self, keyword: int) -> None:
        """What the tick takes out of the list leaves the selection too."""
        before = set(self.listed_ids())
        self.results.ticked ^= {keyword}
        if hidden := self.selection.keys & before.difference(self.listed_ids()):
            self.selection.select(self.selection.keys - hidden)
        self.picked.send(None)

    def toggle_selected(self, part: Part) -> None:
        keys, ids = self.selection.keys, self.results.ids_of(self.results.as_listed(part).hits)
        self.selection.select(keys.difference(ids) if keys.issuperset(ids) else keys.union(ids))

    def select_listed(self) -> None:
        self.selection.select(self.listed_ids())

    def cluster_by(self, clustering: Clustering) -> None:
        self.clustering = clustering
        if not self.store.read_only:
            self._edits.edit("", lambda _: CLUSTERING.change(clustering), "agent")
        self._refresh(afresh=True)

    async def settle(self) -> None:
        """From inside a job: analyse the top level if need be, and draw it."""
        self._follow_group()
        level = self.trail.top
        while level.is_stale and self.is_showing:
            level.is_stale = False  # first, so that a change during the analysis is not missed
            try:
                analysis = await self._analyse(level)
            except BaseException:
                level.is_stale = True
                raise
            if not level.is_stale:
                level.take(analysis)
        self.results = level.results
        if level is not self._shown_level and self.is_showing and self.selection.keys:
            self.selection.select(self.selection.keys.intersection(self.listed_ids()))
        self._shown_level = level
        self.changed.send(None)

    async def _analyse(self, level: Level) -> Analysis:
        if not self.library.items:
            return Analysis()
        request = Request(level.scope_in(self.library), self.clustering)
        asyncio.get_running_loop().call_soon(self.asked.send, None)
        return await self._edits.worker.call(ANALYSE, request)

    async def _drop_clause(self, clause: Clause) -> None:
        self.trail.drop_clause(clause)
        self._box.value = query = self.trail.levels[0].scope.query
        self._address.keep(self.view, query)
        self._address.move_to(self.trail.depth)
        await self.settle()

    def _follow_group(self) -> None:
        """The group that the trail starts from may have been renamed, or be gone."""
        root, tree = self.trail.levels[0], self.store.tree
        if root.scope.group in tree.paths:
            root.title = tree.name(root.scope.group)
        elif root.scope.group is not None:
            self._start_over(None)

    async def _reveal(self) -> None:
        if self.view == COLLAGE_VIEW and self.is_narrowed:
            await self._views.switch("list")
        else:
            await self.settle()

    def _start_over(self, group: str | None) -> None:
        query = self._box.value.strip()
        root = (
            Level(query, SearchScope(query)) if query else Level(LIBRARY, SearchScope(group=group))
        )
        if root.scope != self.trail.levels[0].scope:
            self.trail = Trail(root)
            if query and self.selection.keys:
                self.selection.select()
        self.trail.depth = 0
        self._address.keep(self.view, query)
        self._address.move_to(0)

    def _push(self, level: Level) -> None:
        """Only from the level that the person saw, so that a double click goes down once."""
        seen = self._shown_level if self.is_showing else self.trail.top

        async def work() -> None:
            if self.trail.top is seen:
                self.trail.push(level)
                self._address.push(self.trail.depth)
                await self._reveal()

        self._edits.jobs.run("", work)

    def _refresh(self, *, afresh: bool) -> None:
        async def work() -> None:
            self._is_refresh_queued = False
            await self.settle()

        self.trail.invalidate(afresh=afresh)
        if self.is_showing and not self._is_refresh_queued:
            self._is_refresh_queued = True
            self._edits.jobs.run("", work)

    def _on_view(self, view: str) -> None:
        before, self.view = self.view, view
        if view not in VIEWS:
            self._edits.jobs.run("", self.settle)
        elif before not in VIEWS and not self.is_narrowed:
            self._start_over(self.selection.group)

    def _on_selection(self) -> None:
        is_browsing = self.view in VIEWS and not self._box.value.strip()
        if is_browsing and self.selection.group is not None:
            self.search()
        elif self.is_showing:
            self.picked.send(None)

    def _on_diff(self, diff: Diff) -> None:
        after, is_load = diff.after, diff.origin == "load"
        if is_load:
            self.clustering = CLUSTERING.get(self.library)
        is_reworded = bool(after.settings.keys() & {AS_PUBLISHED.key, BANNED_WORDS.key})
        if after.items or after.entries or after.folders or is_reworded:
            self._refresh(afresh=is_reworded or is_load)
