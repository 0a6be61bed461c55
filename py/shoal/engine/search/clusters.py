"""Divides a set of hits into named clusters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from shoal.engine.groups.names import name_sets
from shoal.engine.library_index import LibraryIndex
from shoal.engine.search.buckshot import Buckshot, buckshot, contrasted
from shoal.engine.session import Session
from shoal.model.folders import TOP, UNSORTED
from shoal.model.settings import AS_PUBLISHED
from shoal.numerics.arrays import Floats, Ints, members_of, unit_rows
from shoal.numerics.sparse import Sparse
from shoal.protocol.analysis import Keyword, KeywordCounts, Request
from shoal.protocol.queries import words_of
from shoal.tree.groups import Tree


@dataclass(frozen=True, eq=False)
class HitCluster:
    hits: Ints
    name: str = ""
    colour: int | None = None


@dataclass(frozen=True, eq=False)
class Partition:
    parts: list[HitCluster]  # largest first; a last one with no name holds what is left over
    vectors: Floats  # what was clustered
    found: Buckshot
    is_by_group: bool


async def partition(
    session: Session,
    library_index: LibraryIndex,
    rows: Ints,
    request: Request,
    keywords: Sequence[Keyword],
    values: Sparse,
) -> Partition:
    """`values` holds Eq. 2 for these rows and keywords."""
    library, scope = session.library, request.scope
    as_published = AS_PUBLISHED.get(library)
    clustering = (
        replace(request.clustering, keywords_only=True) if as_published else request.clustering
    )
    if clustering.keywords_only:
        vectors = _keyword_vectors(values, clustering.keywords)
    else:
        vectors = contrasted(library_index.vectors, rows)
    found = buckshot(vectors, clustering, is_ranked=scope.is_ranked)

    parts = []
    is_browsing = not scope.is_ranked and scope.within is None and scope.group != UNSORTED
    if is_browsing and clustering.cut == "automatic" and not clustering.keywords_only:
        parts = _own_groups(session, library_index, rows, Tree(library), scope.group or TOP)
    is_by_group = len(parts) > 1
    if not is_by_group:
        is_blank = (vectors[:, -1] == 1) & clustering.keywords_only
        clusters = (hits[~is_blank[hits]] for hits in members_of(found.labels))
        members = sorted(filter(len, clusters), key=len, reverse=True)
        if as_published:
            names = _keyword_names(keywords, members, len(rows))
        else:
            above = Tree(library).names(scope.group) if scope.group else []
            asked = " ".join([words_of(scope.query), *above])
            sets = [rows[hits] for hits in members]
            names = await name_sets(session, library_index, library, sets, asked)
        parts = list(map(HitCluster, members, names, range(len(members))))
    is_left = np.ones(len(rows), bool)
    for part in parts:
        is_left[part.hits] = False
    left_over = [HitCluster(np.flatnonzero(is_left))] if is_left.any() else []
    return Partition(parts + left_over, vectors, found, is_by_group)


def _keyword_vectors(values: Sparse, count: int) -> Floats:
    """Eq. 2 at length 1. A last column makes the hits that have no keyword all alike."""
    vectors = unit_rows(values.where(values.indices < count).toarray()[:, :count])
    return np.column_stack([vectors, np.count_nonzero(vectors, axis=1) == 0])


def _own_groups(
    session: Session, library_index: LibraryIndex, rows: Ints, tree: Tree, parent: str
) -> list[HitCluster]:
    """The Map's own division, in its colours. Subgroups share one there, so they get new ones."""
    position = np.zeros(len(library_index.ids), np.intp)
    position[rows] = np.arange(len(rows))
    inside = sorted(filter(tree.size, tree.children[parent]), key=tree.size, reverse=True)
    return [
        HitCluster(
            np.sort(position[library_index.rows_of(tree.members(group.id))]),
            group.label,
            group.colour if parent == TOP else number,
        )
        for number, group in enumerate(map(session.library.groups.__getitem__, inside))
    ]


def _keyword_names(keywords: Sequence[Keyword], members: list[Ints], size: int) -> list[str]:
    """Each cluster's most frequent keyword, with the next ones added until it differs."""
    counts = KeywordCounts(keywords, size)
    names: list[str] = []
    for hits in members:
        words = [keywords[number].word for number, _ in counts.among(hits.tolist())]
        tries = [", ".join(words[: n + 1]) for n in range(len(words))]
        names.append(next(n for n in (*tries, f"{words[0]} {len(names) + 1}") if n not in names))
    return names
