"""How alike two items are: by meaning, by exact words, by site, by links and by time of saving."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shoal.groups.linked_notes import LinkedNotes, partners_among
from shoal.model.items import Item
from shoal.numerics.arrays import Floats, Ints, dots, noise, pair_dots, spans
from shoal.numerics.neighbours import Neighbours, top_columns
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Field, Words

# Beside the cosine of two items' vectors:
WORDS = 0.4  # the weight of the tf-idf cosine of their stems
SITE = 0.15  # of a site that only they have. A commoner one counts less
LINKS = 0.6  # of the cosine of the notes that two notes are linked with
TIME = 7.0  # of being saved together, as a multiple of the mean cosine of such items
MOST_TIME = 2.5
RAREST_WORDS = 12  # of an item; the others add little, and long texts would be slow
BULK = 30  # so many saves within a minute were dated by a program
REACH = 8  # so many items before and after an item, in time and on its site, may be neighbours
BLOCK = 128  # rows scored at a time


@dataclass(frozen=True, eq=False)
class Similarity:
    """A positive definite kernel on a library's rows. It is near 0 for unrelated items."""

    vectors: Floats
    traits: Sparse  # stems, sites and links, weighted so that a dot product is what they add
    sites: Ints
    hours: Floats  # when each was saved, or NaN
    partners: Ints  # the notes that each is linked with
    time_weight: float

    @staticmethod
    def of(items: Sequence[Item], words: Words, vectors: Floats) -> "Similarity":
        sites, hours = _sites(words), _hours_of_saving(items)
        notes = LinkedNotes.of(items)
        traits = _traits(words, sites, notes.circles.only_columns(notes.circles.column_lengths > 1))
        return Similarity(
            vectors, traits, sites, hours, notes.partners, _time_weight(hours, vectors)
        )

    def take(self, rows: Ints) -> "Similarity":
        """Among these rows only, numbered as they are given."""
        parts = self.vectors[rows], self.traits[rows], self.sites[rows], self.hours[rows]
        return Similarity(*parts, partners_among(self.partners, rows), self.time_weight)

    def between(self, rows: Ints, columns: Ints) -> Floats:
        """Each of the rows with each of the columns. The caller bounds the size."""
        scores = dots(self.vectors[rows], self.vectors[columns])
        own, holders = self.traits[rows], self.traits[columns].T
        lengths = holders.lengths[own.indices]
        met = spans(holders.indptr[own.indices], lengths)
        places = np.repeat(own.rows, lengths) * len(columns) + holders.indices[met]
        np.add.at(scores.reshape(-1), places, np.repeat(own.data, lengths) * holders.data[met])
        if self.time_weight:
            scores += self.time_weight * _togetherness(self.hours[rows, None] - self.hours[columns])
        return scores

    def of_pairs(self, rows: Ints, others: Ints) -> Floats:
        """Each of the rows with each entry in its line of `others`."""
        scores = np.zeros(others.shape, np.float32)
        columns, values = self.traits.rectangles()
        table = np.zeros(BLOCK * self.traits.shape[1], np.float32)
        for start in range(0, len(rows), BLOCK):
            own, theirs = rows[start : start + BLOCK], others[start : start + BLOCK]
            lines = np.arange(len(own))[:, None] * self.traits.shape[1]
            table[lines + columns[own]] = values[own]
            shared = table.take(lines[:, None] + columns.take(theirs, 0), mode="wrap")
            table[lines + columns[own]] = 0
            scores[start : start + BLOCK] = np.einsum(
                "rok,rok->ro", shared, values.take(theirs, 0)
            ) + np.einsum("rd,rod->ro", self.vectors[own], self.vectors.take(theirs, 0))
            if self.time_weight:
                gaps = self.hours[own, None] - self.hours[theirs]
                scores[start : start + BLOCK] += self.time_weight * _togetherness(gaps)
        return scores

    def neighbours(self, nearest: Ints) -> Neighbours:
        """The most similar among each row's `nearest` by vector, and those next to it otherwise."""
        rows = np.arange(len(nearest))
        orders = [np.lexsort((nearest[:, :1].sum(axis=1), self.sites))]
        orders += [np.argsort(self.hours, kind="stable")] * (self.time_weight > 0)
        others = np.hstack([nearest, self.partners, *map(_next_to, orders)])
        others.sort(axis=1, kind="stable")
        scores = self.of_pairs(rows, others)
        scores[others == rows[:, None]] = -np.inf
        scores[:, 1:][others[:, 1:] == others[:, :-1]] = -np.inf
        columns, best = top_columns(scores, nearest.shape[1])
        return Neighbours(np.take_along_axis(others, columns, axis=1), best)


def _next_to(order: Ints) -> Ints:
    """For each row, those just before and after it in an order."""
    steps = np.delete(np.arange(-REACH, REACH + 1), REACH)
    return order.take(np.argsort(order)[:, None] + steps, mode="clip")


def _sites(words: Words) -> Ints:
    """A number for each row, shared by those whose hosts have the same words."""
    in_host, count = words.fields == Field.HOST, len(words.offsets) - 1
    marks = 1 + noise(len(words.spellings))[words.tokens[in_host]]
    sums = np.bincount(words.token_rows[in_host], marks, count)
    return np.unique(np.where(sums > 0, sums, -np.arange(count)), return_inverse=True)[1]


def _traits(words: Words, sites: Ints, circles: Sparse) -> Sparse:
    count, width = len(sites), len(words.stems)
    is_read = (words.fields <= Field.TEXT) | (words.fields == Field.PATH)
    is_read &= ~words.is_stop[words.tokens]
    rows, stems = words.token_rows[is_read], words.stem_of[words.tokens[is_read]]
    counts = Sparse.from_entries(np.ones(len(rows)), rows, stems, (count, width))
    idf = np.log(count / counts.column_lengths[counts.indices])
    terms = counts.with_data(np.sqrt(counts.data) * idf).unit_rows()
    terms = terms.only_columns(terms.column_lengths > 1).largest(RAREST_WORDS)
    on_site = np.bincount(sites)[sites]
    shared = np.flatnonzero(on_site > 1)
    rarity = np.log(count / on_site[shared]) / np.log(max(count / 2, 2))
    first_site = terms.shape[1] + circles.shape[1]
    site_columns = np.unique(sites[shared], return_inverse=True)[1] + first_site
    return Sparse.from_entries(
        np.hstack([WORDS**0.5 * terms.data, LINKS**0.5 * circles.data, np.sqrt(SITE * rarity)]),
        np.hstack([terms.rows, circles.rows, shared]),
        np.hstack([terms.indices, circles.indices + terms.shape[1], site_columns]),
        (count, int(site_columns.max(initial=first_site)) + 1),
    )


def _hours_of_saving(items: Sequence[Item]) -> Floats:
    """Only a bookmark's date tells when the person was at a subject."""
    dates = [item.date if item.kind == "bookmark" else None for item in items]
    hours = np.array(dates, float) / 3600
    ordered = np.sort(hours)
    crowds = np.searchsorted(ordered, hours + 1 / 120) - np.searchsorted(ordered, hours - 1 / 120)
    return np.where(crowds < BULK, hours, np.nan)


def _togetherness(gaps: Floats) -> Floats:
    """1 / (1 + ∛hours), and 0 where a date is missing."""
    together: Floats = np.fmax(1 / (1 + np.cbrt(np.abs(gaps, dtype=np.float32))), 0)
    return together


def _time_weight(hours: Floats, vectors: Floats) -> float:
    """Dates count as far as items saved one after another are alike in this library."""
    order = np.argsort(hours, kind="stable")[: np.isfinite(hours).sum()]
    together = _togetherness(np.diff(hours[order]))
    likeness = together @ pair_dots(vectors, order[:-1], order[1:]) / (together.sum() + 1)
    return float(np.clip(TIME * likeness, 0, MOST_TIME))
