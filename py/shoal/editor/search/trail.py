"""The stack of analyses, and what the person has picked out of each."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from shoal.editor.search.radial import Radial
from shoal.editor.search.snippets import Marker
from shoal.model.analysis import Analysis, Hits, KeywordCounts, Scope

LEFT_OVER = "Other"  # what the views call the cluster that has no name


@dataclass(frozen=True)
class Part:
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

    @cached_property
    def marker(self) -> Marker:
        return Marker(self.analysis.marks)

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


@dataclass
class Level:
    title: str
    scope: Scope
    results: Results = field(default_factory=lambda: Results(Analysis()))
    is_stale: bool = True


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

    def invalidate(self) -> None:
        for level in self.levels:
            level.is_stale = True
