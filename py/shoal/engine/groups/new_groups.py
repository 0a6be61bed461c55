"""Making new groups, with their subgroups, out of some of a library's items."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from shoal.engine.library_index import LibraryIndex
from shoal.groups.communities import condense, graph_of, neighbour_count, topics_in
from shoal.groups.multilingual import language_parts, topics_across
from shoal.groups.subgroups import Branch, branches, divided, halves
from shoal.model.groups import TOP, Filing, Group
from shoal.model.library import Changes, Library
from shoal.model.record import make_id
from shoal.model.settings import GROUP_DETAIL
from shoal.numerics.arrays import Flags, Floats, Ints, dots, renumber
from shoal.numerics.graph import Graph
from shoal.numerics.kmeans import centroids

MOST_OF_IT = 0.9  # from this share of the library on, its own neighbours serve
# A handful of rows seen alone falls into finer topics than it would among the rest.
HANDFUL, HANDFUL_DETAIL = 100, -2
# A filing is doubtful if another group's centroid is within this cosine of being the nearest,
# but only so large a share of filings are, so that the person can get through them.
DOUBT_MARGIN, MOST_DOUBTFUL = 0.1, 0.06


class NewGroups:
    """The topics among some rows, and the changes that make groups of them."""

    def __init__(self, library_index: LibraryIndex, library: Library, rows: Ints) -> None:
        self._library_index, self._library, self._rows = library_index, library, rows
        is_handful = len(rows) < min(HANDFUL, MOST_OF_IT * len(library_index.ids))
        self._coarsening = HANDFUL_DETAIL if is_handful else 0
        if len(rows) >= MOST_OF_IT * len(library_index.ids):
            self._condensed = library_index.condensed[rows]
            whole = Graph.of(library_index.neighbours, neighbour_count(len(rows)))
            self._graph = whole.among(rows)
        else:
            self._condensed = condense(library_index.topical[rows])
            self._graph = graph_of(self._condensed)

    def topics(self) -> Ints:
        detail = GROUP_DETAIL.get(self._library) + self._coarsening
        parts = language_parts(self._library_index.words.languages[self._rows])
        if len(parts) > 1:
            return topics_across(self._vectors_of, parts, detail)
        return topics_in(self._graph, self._condensed, self._vectors_of, detail)

    def at_least_two_topics(self) -> Ints:
        """For rows that have one topic in common: what sets them apart within it."""
        vectors = self._library_index.topical[self._rows]
        own = condense(vectors - vectors.mean(axis=0))
        topics: Ints = np.zeros(len(own), np.intp)
        if own.size:
            topics = topics_in(graph_of(own), own, own.__getitem__, self._coarsening)
        return topics if topics.any() or len(own) < 2 else halves(vectors)

    def groups(self, topics: Ints, parent: str, chosen: Flags | None = None) -> Changes:
        """A group inside the parent for each topic, holding all its rows or the chosen ones."""
        places = np.arange(len(topics)) if chosen is None else np.flatnonzero(chosen)
        labels, condensed, graph = renumber(topics[places]), self._condensed, self._graph
        if chosen is not None:
            condensed, graph = condensed[places], graph.among(places)
        centres = centroids(condensed, labels)
        doubtful = self._rows[places[_is_doubtful(condensed, centres, labels)]]
        parts = branches(graph, condensed, self._rows[places], labels)
        changes = self._changes([parts[n] for n in _chain(centres)], parent)
        for item_id in (self._library_index.ids[row] for row in doubtful.tolist()):
            if filing := changes.filings[item_id]:
                changes.filings[item_id] = Filing(filing.group, doubtful=True)
        return changes

    def subgroups(self, parent: str) -> Changes:
        """The parts of the rows as groups inside the parent; nothing if they have no seam."""
        return self._changes(divided(self._graph, self._condensed, self._rows), parent)

    def _vectors_of(self, places: Ints) -> Floats:
        return self._library_index.topical[self._rows[places]]

    def _changes(self, parts: Sequence[Branch], parent: str) -> Changes:
        groups, ids, changes = self._library.groups, self._library_index.ids, Changes()
        colours = count(max((group.colour for group in groups.values()), default=-1) + 1)

        def add(branch: Branch, parent: str, colour: int) -> None:
            choices = (make_id(parent, ids[branch.rows[0]], str(salt)) for salt in count())
            group_id = next(choice for choice in choices if choice not in groups)
            changes.groups[group_id] = Group(group_id, "", parent, colour)
            for part in branch.parts:
                add(part, group_id, colour)
            if not branch.parts:
                members = map(ids.__getitem__, branch.rows.tolist())
                changes.filings.update(dict.fromkeys(members, Filing(group_id)))

        for branch in parts:
            add(branch, parent, next(colours) if parent == TOP else groups[parent].colour)
        return changes


def _is_doubtful(vectors: Floats, centres: Floats, labels: Ints) -> Flags:
    cosines = dots(vectors, centres)
    places = np.arange(len(labels)), labels
    own, cosines[places] = cosines[places], -1
    margins: Floats = own - cosines.max(axis=1)
    return margins < min(DOUBT_MARGIN, float(np.sort(margins)[int(MOST_DOUBTFUL * len(margins))]))


def _chain(centres: Floats) -> list[int]:
    """An order in which alike groups follow each other, so that neighbours differ in colour."""
    cosines, order = dots(centres, centres), [0]
    while len(order) < len(centres):
        cosines[:, order[-1]] = -np.inf
        order.append(int(cosines[order[-1]].argmax()))
    return order
