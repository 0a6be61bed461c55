"""Brings an analysis up to date with the library, and leaves its clusters and layouts in place."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from msgspec.structs import replace

from shoal.protocol.analysis import Analysis, Hits, Keyword, Node

# More new hits than both of these are worth clustering afresh.
MOST_NEW, MOST_NEW_SHARE = 3, 0.1


def revised(first: Analysis, latest: Analysis) -> Analysis | None:
    """The latest hits in the first analysis's order and shapes, or None if too many are new."""
    known, present = set(first.ids), set(latest.ids)
    new = [(rank, key) for rank, key in enumerate(latest.ids) if key not in known]
    ids = [key for key in first.ids if key in present]
    if not ids or len(new) > max(MOST_NEW, MOST_NEW_SHARE * len(known)):
        return None
    for rank, key in new:
        ids.insert(rank, key)
    places = {key: hit for hit, key in enumerate(ids)}
    old, now = ([places.get(key) for key in analysis.ids] for analysis in (first, latest))
    cluster_hits = [_moved(cluster.hits, now) for cluster in latest.clusters]
    if latest.is_by_group or first.is_by_group:
        clusters = [replace(c, hits=h) for c, h in zip(latest.clusters, cluster_hits, strict=True)]
    else:
        held = _joined([_moved(cluster.hits, old) for cluster in first.clusters], cluster_hits)
        clusters = [
            replace(c, hits=hits, radius=c.radius * sqrt(min(len(hits) / len(c.hits), 1)))
            for c, hits in zip(first.clusters, held, strict=True)
            if hits
        ]
    tips = _joined([_moved(node.hits, old) for node in first.tree], cluster_hits)
    by_word = {keyword.word: keyword for keyword in latest.keywords}
    keywords = (
        _moved_keyword(by_word[k.word], now) if k.word in by_word else _moved_keyword(k, old)
        for k in first.keywords
    )
    return replace(
        latest,
        ids=tuple(ids),
        keywords=tuple(keyword for keyword in keywords if keyword.hits),
        clusters=tuple(clusters),
        tree=_pruned(first.tree, tips),
    )


def _moved(hits: Hits, places: Sequence[int | None]) -> Hits:
    return tuple(sorted(place for hit in hits if (place := places[hit]) is not None))


def _moved_keyword(keyword: Keyword, places: Sequence[int | None]) -> Keyword:
    pairs = zip(keyword.hits, keyword.values, strict=True)
    kept = sorted((place, value) for hit, value in pairs if (place := places[hit]) is not None)
    return replace(keyword, hits=tuple(h for h, _ in kept), values=tuple(v for _, v in kept))


def _joined(parts: list[Hits], clusters: list[Hits]) -> list[Hits]:
    """A hit that is in no part joins the one with most of its cluster, or else the largest."""
    part_of = {hit: number for number, hits in enumerate(parts) for hit in hits}
    for cluster in clusters:
        if new := [hit for hit in cluster if hit not in part_of]:
            votes = Counter(part_of[hit] for hit in cluster if hit in part_of)
            ((best, _),) = (votes or Counter(part_of.values())).most_common(1)
            parts[best] = tuple(sorted([*parts[best], *new]))
    return parts


def _pruned(tree: Sequence[Node], tips: list[Hits]) -> tuple[Node, ...]:
    """With these hits at its nodes, and without the branches that have none left."""
    sizes = list(map(len, tips))
    for position in range(len(tree) - 1, 0, -1):
        sizes[tree[position].parent] += sizes[position]
    kept = [position for position, size in enumerate(sizes) if size]
    return tuple(replace(tree[n], parent=kept.index(tree[n].parent), hits=tips[n]) for n in kept)
