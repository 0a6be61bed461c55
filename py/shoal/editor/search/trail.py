"""The stack of analyses, and what the person has picked out of each."""

from collections.abc import Collection
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from shoal.editor.search.radial import Radial
from shoal.editor.search.revision import revised
from shoal.editor.search.snippets import Marker
from shoal.model.library import Library
from shoal.protocol.analysis import Analysis, Hits, KeywordCounts, SearchScope
from shoal.protocol.queries import Clause, clauses, toggled

LIBRARY = "Library"
LEFT_OVER = "Other"  # what the views call the cluster that has no name
EVERYTHING = "All"


class Part(Struct, frozen=True):
    """Some of the hits: a cluster, a subtree, or the documents with a keyword."""

    name: str
    hits: Hits


class Results:
    """An analysis, with what the views work out from it and what is picked in it."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.ids = analysis.ids
        self.clusters = [Part(c.name or LEFT_OVER, c.hits) for c in analysis.clusters]
        self.shown: Part | None = None  # in the keyword table and the snippet list
        self.ticked: set[int] = set()  # keywords that every listed hit must hold
        self.is_revision = False  # of the results before, which the person is still working on

    @cached_property
    def marker(self) -> Marker:
        return Marker(self.analysis.words.marks, self.analysis.words.phrases)

    @cached_property
    def counts(self) -> KeywordCounts:
        return KeywordCounts(self.analysis.keywords, len(self.ids))

    @cached_property
    def radial(self) -> Radial:
        return Radial(self.analysis.keywords)

    @cached_property
    def cluster_of(self) -> dict[int, int]:
        return {hit: n for n, cluster in enumerate(self.clusters) for hit in cluster.hits}

    @cached_property
    def subtrees(self) -> list[Hits]:
        """The hits under each node of the Dendro map."""
        tree = self.analysis.tree
        under = [list(node.hits) for node in tree]
        for position in range(len(tree) - 1, 0, -1):
            under[tree[position].parent] += under[position]
        return [tuple(sorted(hits)) for hits in under]

    def listed(self) -> list[int]:
        """The hits for the snippet list, best first."""
        hits = set(self.shown.hits if self.shown else range(len(self.ids)))
        return sorted(hits.intersection(*(self.analysis.keywords[n].hits for n in self.ticked)))

    def listed_part(self) -> Part:
        """What the list's actions apply to."""
        words = [self.analysis.keywords[number].word for number in sorted(self.ticked)]
        names = [self.shown.name, *words] if self.shown else words
        return Part(" + ".join(names) or EVERYTHING, tuple(self.listed()))

    def as_listed(self, part: Part) -> Part:
        """A part, less what the ticked keywords keep out of its list."""
        return self.listed_part() if part == self.shown else part

    def followed_by(self, analysis: Analysis, *, is_revision: bool) -> "Results":
        """With the ticks and Radial's arrangement, and after a revision the part shown too."""
        later = Results(analysis)
        words = {self.analysis.keywords[number].word for number in self.ticked}
        later.ticked = {n for n, keyword in enumerate(analysis.keywords) if keyword.word in words}
        later.is_revision = is_revision
        if (
            "radial" in vars(self)
            and (radial := self.radial.with_keywords(analysis.keywords)).anchors
        ):
            later.radial = radial
        if is_revision and (shown := self.shown):
            ids = set(self.ids_of(shown.hits))
            rest = Part(shown.name, tuple(n for n, key in enumerate(later.ids) if key in ids))
            namesakes = (
                c for c in later.clusters if c.name == shown.name and shown in self.clusters
            )
            later.shown = next(namesakes, rest if rest.hits else None)
        return later

    def ids_of(self, hits: Collection[int]) -> list[str]:
        return [self.ids[hit] for hit in hits]

    def is_selected(self, hits: Hits, selected: Collection[str]) -> bool:
        return len(hits) <= len(selected) and all(self.ids[hit] in selected for hit in hits)

    def with_selected(self, part: Part, selected: Collection[str]) -> Part:
        """What a drill-down takes. One item that is only open in the details is not a selection."""
        whole = [c for c in self.clusters if self.is_selected(c.hits, selected)]
        if len(selected) < 2 and not whole:
            return part
        hits = {hit for hit, item_id in enumerate(self.ids) if item_id in selected}
        others = [cluster for cluster in whole if not set(cluster.hits) <= set(part.hits)]
        more = hits.difference(part.hits, *(cluster.hits for cluster in others))
        names = [part.name, *(cluster.name for cluster in others), *["selected"] * bool(more)]
        return Part(" + ".join(names), tuple(sorted(hits.union(part.hits))))


class Level(Struct):
    title: str
    scope: SearchScope
    results: Results = field(default_factory=lambda: Results(Analysis()))
    is_stale: bool = True
    is_filter: bool = False  # it only adds clauses to the level above
    first: Analysis | None = None  # the one that later edits revise

    def take(self, analysis: Analysis) -> None:
        revision = self.first and revised(self.first, analysis)
        if not revision:
            self.first = analysis
        if (latest := revision or analysis) != self.results.analysis:
            self.results = self.results.followed_by(latest, is_revision=bool(revision))

    def scope_in(self, library: Library) -> SearchScope:
        """The items that were like one stay listed after that one has gone."""
        if self.scope.like and self.scope.like not in library.items and self.first:
            return replace(self.scope, within=self.first.ids)
        return self.scope


class Trail:
    """Levels that were left by going back are kept, for the browser's Forward button."""

    def __init__(self, root: Level) -> None:
        self.levels = [root]
        self.depth = 0

    @property
    def top(self) -> Level:
        return self.levels[self.depth]

    def push(self, level: Level) -> None:
        self.depth += 1
        self.levels[self.depth :] = [level]

    def drop_clause(self, clause: Clause) -> None:
        """From every level. The one that did nothing but add it goes."""
        kept: list[Level] = []
        for level in self.levels[: self.depth + 1]:
            if clause in clauses(query := level.scope.query):
                scope = replace(level.scope, query=toggled(query, clause))
                title = level.title if kept else scope.query or LIBRARY
                level = Level(title, scope, is_filter=level.is_filter)
            if not (level.is_filter and level.scope == kept[-1].scope):
                kept.append(level)
        self.levels, self.depth = kept, len(kept) - 1

    def invalidate(self, *, afresh: bool = False) -> None:
        for level in self.levels:
            level.is_stale, level.first = True, None if afresh else level.first
