"""From a scope to its analysis: hits, keywords, clusters and their layouts."""

import numpy as np
from msgspec.structs import replace

from shoal.engine.groups.namers import evidence_in, word_lists_for
from shoal.engine.handlers import handles
from shoal.engine.library_index import LibraryIndex, index_library
from shoal.engine.search.buckshot import Buckshot
from shoal.engine.search.clusters import Partition, partition
from shoal.engine.search.hits import Found, search, term_finder
from shoal.engine.search.keyword_index import KeywordIndex
from shoal.engine.search.keywords import best_keywords
from shoal.engine.session import Session
from shoal.layouts.projections.dendro import dendro
from shoal.layouts.projections.radial import arrange
from shoal.layouts.projections.sammon import circles, sammon
from shoal.numerics.arrays import Ints, dots, members_of, unit_rows
from shoal.numerics.kmeans import means_of_rows
from shoal.numerics.linkage import leaves_under
from shoal.numerics.sparse import Sparse
from shoal.protocol.analysis import Analysis, Cluster, Keyword, Node, Request, SearchScope
from shoal.protocol.jobs.search import ANALYSE, ARRANGE
from shoal.protocol.queries import words_of
from shoal.tree.groups import Tree


@handles(ANALYSE)
async def analyse(session: Session, request: Request) -> Analysis:
    library_index = await index_library(session, session.library)
    found = await _found(session, library_index, request.scope)
    if not len(found.rows):
        return Analysis(words=found.words)
    # A corrected word is as much the query's as a typed one, and so names no cluster.
    query = " ".join([request.scope.query, *(word for _, word in found.words.corrections)])
    request = replace(request, scope=replace(request.scope, query=query.strip()))
    keywords, values = await _keywords(session, library_index, found, request.scope)
    divided = await partition(session, library_index, found.rows, request, keywords, values)
    ids = tuple(map(library_index.ids.__getitem__, found.rows.tolist()))
    clusters, tree = _clusters(divided), _tree(divided.found)
    return Analysis(ids, found.words, keywords, clusters, tree, divided.is_by_group)


@handles(ARRANGE)
async def arrange_keywords(_: Session, keywords: tuple[Keyword, ...]) -> tuple[float, ...]:
    matrix = np.zeros((1 + max(keyword.hits[-1] for keyword in keywords), len(keywords)))
    for column, keyword in enumerate(keywords):
        matrix[list(keyword.hits), column] = keyword.values
    return tuple(arrange(unit_rows(matrix)).tolist())


async def prepare_search(session: Session, library_index: LibraryIndex) -> None:
    """Derive now what every search of this index needs."""
    term_finder(library_index)
    await evidence_in(session, library_index)
    await _keyword_index(session, library_index)


async def _keyword_index(session: Session, library_index: LibraryIndex) -> KeywordIndex:
    lists = await word_lists_for(session, library_index, library_index.words)
    return library_index.cache(KeywordIndex, library_index.words, lists)


async def _found(session: Session, library_index: LibraryIndex, scope: SearchScope) -> Found:
    library, found = session.library, await search(session, library_index, scope.query, scope.like)
    if scope.within is not None:
        rows = library_index.rows_of([key for key in scope.within if key in library.items])
    elif scope.is_ranked and scope.group is None:
        return found
    else:
        ids = library_index.ids if scope.group is None else Tree(library).members(scope.group)
        newest_first = sorted(sorted(ids), key=lambda key: -(library.items[key].date or 0))
        rows = library_index.rows_of(newest_first)
    return Found(rows[np.isin(rows, found.rows)] if scope.query else rows, found.words)


async def _keywords(
    session: Session, library_index: LibraryIndex, found: Found, scope: SearchScope
) -> tuple[tuple[Keyword, ...], Sparse]:
    index = await _keyword_index(session, library_index)
    asked = " ".join([words_of(scope.query), *found.words.marks])
    barred = index.columns_of(library_index.stems(asked), asked)
    columns, weights, values = best_keywords(index.candidates, found.rows, barred)
    by_keyword = values.T
    hits, data, ends = by_keyword.indices.tolist(), by_keyword.data.tolist(), by_keyword.indptr
    spans = map(slice, ends[:-1].tolist(), ends[1:].tolist())
    spelt = zip(index.spell(columns, found.rows), weights.tolist(), spans, strict=True)
    return tuple(Keyword(w, x, tuple(hits[s]), tuple(data[s])) for w, x, s in spelt), values


def _clusters(divided: Partition) -> tuple[Cluster, ...]:
    parts = divided.parts
    sizes = np.array([len(part.hits) for part in parts])
    labels, hits = np.repeat(np.arange(len(parts)), sizes), np.concatenate([p.hits for p in parts])
    middles = unit_rows(means_of_rows(divided.vectors, hits, labels))
    distances = np.sqrt(np.maximum(2 - 2 * dots(middles, middles), 0))
    centres, radii = circles(sammon(distances), sizes)
    return tuple(
        Cluster(part.name, part.colour, tuple(part.hits.tolist()), x, y, radius)
        for part, (x, y), radius in zip(parts, centres.tolist(), radii.tolist(), strict=True)
    )


def _tree(found: Buckshot) -> tuple[Node, ...]:
    layout, under = dendro(found.linkage), leaves_under(found.linkage)
    tip_of: Ints = np.zeros(len(found.linkage) + 1, np.intp)
    for position, placed in enumerate(layout):  # each node comes before those under it
        tip_of[under[placed.node]] = position
    held = members_of(tip_of[found.leaves], len(layout))
    return tuple(
        Node(placed.parent, placed.x, placed.y, tuple(hits.tolist()))
        for placed, hits in zip(layout, held, strict=True)
    )
