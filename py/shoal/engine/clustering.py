"""Divides a set of hits into named clusters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shoal.engine.naming import name_sets
from shoal.engine.session import Session
from shoal.engine.understanding import Understanding
from shoal.groups.buckshot import buckshot
from shoal.model.analysis import Keyword, KeywordCounts, Request
from shoal.model.groups import TOP, UNSORTED
from shoal.model.library import Library
from shoal.model.queries import words_of
from shoal.model.settings import AS_PUBLISHED
from shoal.model.tree import Tree
from shoal.numerics.arrays import Floats, Ints, members_of, unit_rows
from shoal.numerics.linkage import Linkage
from shoal.numerics.sparse import Sparse

CENTRING = 0.5


@dataclass(frozen=True, eq=False)
class Partition:
    """The first four have an entry for each cluster. A last one with no name holds what is left."""

    members: list[Ints]
    centres: Floats
    names: list[str]
    colours: list[int | None]
    linkage: Linkage  # of Buckshot's seeds
    leaves: Ints  # each hit's nearest seed


async def partition(
    session: Session,
    understanding: Understanding,
    rows: Ints,
    request: Request,
    keywords: Sequence[Keyword],
    values: Sparse,
) -> Partition:
    """`values` holds Eq. 2 for these rows and keywords."""
    library, scope, clustering = session.library, request.scope, request.clustering
    as_published = AS_PUBLISHED.get(library)
    by_keywords = as_published or clustering.keywords_only
    if by_keywords:
        vectors = unit_rows(values.toarray()[:, : clustering.keywords])
        is_blank = np.count_nonzero(vectors, axis=1) == 0
        vectors = np.column_stack([vectors, is_blank]).astype(np.float32)  # blanks are all alike
    else:
        vectors = understanding.vectors[rows]
        vectors = unit_rows(vectors - CENTRING * vectors.mean(axis=0))
        is_blank = np.zeros(len(rows), bool)
    found = buckshot(vectors, clustering, is_ranked=scope.is_ranked, smooth=not by_keywords)

    is_plain = not (by_keywords or scope.is_ranked) and scope.within is None
    if is_plain and clustering.cut == "automatic" and (own := _own_groups(library, scope.group)):
        members, names, colours = _by_group(understanding, library, rows, own, scope.group)
    else:
        parts = [hits[~is_blank[hits]] for hits in members_of(found.labels)]
        members = sorted((hits for hits in parts if len(hits)), key=lambda hits: -len(hits))
        if as_published:
            names = _keyword_names(keywords, members, len(rows))
        else:
            above = (
                [words_of(scope.query), *Tree(library).names(scope.group or TOP)]
                if scope.group
                else [words_of(scope.query)]
            )
            sets = [rows[hits] for hits in members]
            names = await name_sets(session, understanding, library, sets, above)
        colours = list(range(len(members)))
    is_left = np.ones(len(rows), bool)
    for hits in members:
        is_left[hits] = False
    if is_left.any():
        members, names, colours = (
            [*members, np.flatnonzero(is_left)],
            [*names, ""],
            [*colours, None],
        )
    centres = unit_rows(np.array([vectors[hits].sum(axis=0) for hits in members]))
    return Partition(members, centres, names, colours, found.linkage, found.leaves)


def _own_groups(library: Library, group: str | None) -> list[str]:
    """The groups directly inside one, or the top groups, if there are several."""
    inside = [g.id for g in library.groups.values() if g.parent == (group or TOP)]
    return inside if len(inside) > 1 and group != UNSORTED else []


def _by_group(
    understanding: Understanding,
    library: Library,
    rows: Ints,
    groups: list[str],
    parent: str | None,
) -> tuple[list[Ints], list[str], list[int | None]]:
    """The Map's own division, in the Map's colours. Subgroups share one there, so get new ones."""
    tree = Tree(library)
    position = np.zeros(len(understanding.ids), np.intp)
    position[rows] = np.arange(len(rows))
    filled = sorted(filter(tree.size, groups), key=lambda group: (-tree.size(group), group))
    members: list[Ints] = [
        np.sort(position[understanding.rows_of(tree.members(group))]) for group in filled
    ]
    own = [library.groups[group] for group in filled]
    return members, [g.name for g in own], [n if parent else g.colour for n, g in enumerate(own)]


def _keyword_names(keywords: Sequence[Keyword], members: list[Ints], size: int) -> list[str]:
    """Each cluster's most frequent keyword, with the next ones added until it differs."""
    counts = KeywordCounts(keywords, size)
    names: list[str] = []
    for hits in members:
        words = [keywords[number].word for number, _ in counts.among(hits.tolist())]
        tries = [", ".join(words[: n + 1]) for n in range(len(words))]
        names.append(
            next((name for name in tries if name not in names), f"{words[0]} {len(names)}")
        )
    return names
