"""Runs searches and drill-downs, and keeps the stack of analyses in step with the library."""

from collections.abc import Sequence

from msgspec.structs import replace

from shoal.browser.dom import find
from shoal.editor.search.trail import Level, Part, Results, Trail
from shoal.editor.signal import Signal
from shoal.editor.store import Diff
from shoal.model.analysis import CLUSTERING, Analysis, Clustering, Request, Scope
from shoal.model.queries import Clause, toggled
from shoal.model.settings import AS_PUBLISHED, BANNED_WORDS
from shoal.protocol.jobs.search import ANALYSE
from shoal.ui.app import App
from shoal.ui.search.back_button import BackButton
from shoal.ui.search.feature import VIEWS
from shoal.ui.shell.theme import group_colour

LIBRARY = "Library"


class Explorer:
    def __init__(self, app: App) -> None:
        self.app = app
        self.trail = Trail(Level(LIBRARY, Scope()))
        self.results = self.trail.top.results  # on the screen, even while others are on the way
        self.clustering = CLUSTERING.get(app.library)
        self.changed: Signal[None] = Signal()  # the top level, or the view that shows it
        self.picked: Signal[None] = Signal()  # the part shown, the ticks or the selection
        self.box = find("#search")
        self._back_button = BackButton(self.go_to)
        self._is_search_queued = self._is_refresh_queued = False
        app.store.changed.listen(self._on_diff)
        app.selection.changed.listen(lambda _: self._on_selection())
        app.views.changed.listen(self._on_view)
        app.stored.opened.listen(lambda _: self.clear())
        self._view = ""
        self._on_view(app.views.current)

    @property
    def is_narrowed(self) -> bool:
        """Whether there are hits, as against the whole library or a group."""
        return self.trail.top.scope.is_ranked or self.trail.depth > 0

    @property
    def is_showing(self) -> bool:
        view = self.app.views.current
        return view in VIEWS or (view == "map" and self.is_narrowed)

    def colour(self, hit: int) -> str:
        results = self.results
        return group_colour(results.analysis.clusters[results.cluster_of[hit]].colour)

    def search(self) -> None:
        """Keys that come while a search runs make one more search, not one each."""

        async def work() -> None:
            self._is_search_queued = False
            self._start_over(self.app.selection.group)
            await self._reveal()

        if not self._is_search_queued:
            self._is_search_queued = True
            self.app.jobs.run("Searching", work)

    def clear(self) -> None:
        self.box.value = ""
        self.app.selection.select()
        self.search()

    def refine(self, clauses: Sequence[Clause]) -> None:
        """Narrow the query, or if the person has gone inside something, that."""
        top = self.trail.top
        if self.trail.depth == 0 and (top.scope.group is None or not self.is_showing):
            self.box.value = toggled(self.box.value, *clauses)
            self.search()
        else:
            query = toggled(top.scope.query, *clauses)
            scope = replace(top.scope, query=query, within=self.results.ids)
            self._push(Level(" ".join(map(str, clauses)), scope))

    def drill(self, part: Part) -> None:
        part = self.results.with_selected(part, self.app.selection.keys)
        within = tuple(self.results.ids_of(part.hits))
        self._push(Level(part.name, replace(self.trail.top.scope, within=within)))
        self.app.selection.select()

    def more_like(self, item_id: str) -> None:
        self._push(Level(f"Like “{self.app.library.items[item_id].label}”", Scope(like=item_id)))

    def go_to(self, depth: int) -> None:
        async def work() -> None:
            self.trail.depth = max(0, min(depth, len(self.trail.levels) - 1))
            self._back_button.move_to(self.trail.depth)
            await self.settle()

        self.app.jobs.run("", work)

    def show(self, part: Part | None) -> None:
        self.results.shown, self.results.ticked = part, set()
        self.picked.send(None)

    def tick(self, keyword: int) -> None:
        self.results.ticked ^= {keyword}
        self.picked.send(None)

    def toggle_selected(self, part: Part) -> None:
        keys, ids = self.app.selection.keys, self.results.ids_of(part.hits)
        self.app.selection.select(keys.difference(ids) if keys.issuperset(ids) else keys.union(ids))

    def read(self, item_id: str) -> None:
        self.app.reader.marked = self.results.marker.marked
        self.app.reader.open(item_id)

    def cluster_by(self, clustering: Clustering) -> None:
        self.clustering = clustering
        if not self.app.store.read_only:
            self.app.edit("", lambda _: CLUSTERING.change(clustering), "agent")
        self._refresh()

    async def settle(self) -> None:
        """From inside a job: analyse the top level if need be, and draw it."""
        self._follow_group()
        level = self.trail.top
        if level.is_stale and self.is_showing:
            request = Request(level.scope, self.clustering)
            has_items = self.app.library.items
            analysis = await self.app.worker.call(ANALYSE, request) if has_items else Analysis()
            level.is_stale = False
            if analysis != level.results.analysis:
                level.results = Results(analysis)
        self.results = level.results
        self.changed.send(None)

    def _follow_group(self) -> None:
        """The group that the trail starts from may have been renamed, or be gone."""
        root, tree = self.trail.levels[0], self.app.store.tree
        if root.scope.group in tree.paths:
            root.title = tree.name(root.scope.group)
        elif root.scope.group is not None:
            self._start_over(None)

    async def _reveal(self) -> None:
        if self.app.views.current == "collage" and self.is_narrowed:
            await self.app.views.switch("list")
        else:
            await self.settle()

    def _start_over(self, group: str | None) -> None:
        query = self.box.value.strip()
        root = Level(query, Scope(query)) if query else Level(LIBRARY, Scope(group=group))
        if root.scope != self.trail.levels[0].scope:
            self.trail = Trail(root)
        self.trail.depth = 0
        self._back_button.move_to(0)

    def _push(self, level: Level) -> None:
        async def work() -> None:
            self.trail.push(level)
            self._back_button.push(self.trail.depth)
            await self._reveal()

        self.app.jobs.run("", work)

    def _refresh(self) -> None:
        async def work() -> None:
            self._is_refresh_queued = False
            await self.settle()

        self.trail.invalidate()
        if self.is_showing and not self._is_refresh_queued:
            self._is_refresh_queued = True
            self.app.jobs.run("", work)

    def _on_view(self, view: str) -> None:
        before, self._view = self._view, view
        if view not in VIEWS:
            self.app.jobs.run("", self.settle)
        elif before not in VIEWS and not self.is_narrowed:
            self._start_over(self.app.selection.group)

    def _on_selection(self) -> None:
        is_browsing = self.app.views.current in VIEWS and not self.box.value.strip()
        if is_browsing and self.app.selection.group is not None:
            self.search()
        elif self.is_showing:
            self.picked.send(None)

    def _on_diff(self, diff: Diff) -> None:
        after = diff.after
        if diff.origin == "load":
            self.clustering = CLUSTERING.get(self.app.library)
        reworded = after.settings.keys() & {AS_PUBLISHED.key, BANNED_WORDS.key}
        if after.items or after.filings or after.groups or reworded:
            self._refresh()
