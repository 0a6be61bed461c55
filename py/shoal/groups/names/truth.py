"""The chance that a name is true of an item."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.mentions import PLAINLY, mentions
from shoal.groups.names.name import Glossary, Name
from shoal.groups.names.subjects import subjects
from shoal.groups.names.weights import NameWeights, Signs
from shoal.numerics.arrays import Floats, Ints, pair_dots, unit_rows
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Words

TRUE = 0.5  # the chance from which a name counts as true
OWN_SHARE = 0.4  # of the vector by which an item's headings are found. The rest is its neighbours'
FAINT_SHARE, FAINT_COMPANY = 0.04, 0.1  # of a heading, and of neighbours that mention a phrase
# Everyday headings do not divide one subject, though each item is nearer to one of them than to
# the rest. As the length of the items' mean vector goes from the first figure to the second, a
# heading loses so much of its log odds with an item that does not say it.
ONE_SUBJECT, UNSAID = (0.6, 0.75), 2.5
FEW_ITEMS = 10  # imagined ones at zero, since a few items always have a long mean
# The cosine to a heading that the items which say it need, together. In one library "training"
# is about models, and in another about trains.
SAME_SENSE = 0.1
USUAL_LIBRARY = 300  # items. A smaller one's counts say little


class Evidence(NamedTuple):
    """What is known of a whole library."""

    glossary: Glossary
    weights: NameWeights
    words: Words
    meanings: Floats
    headings_said: Sparse  # rows by headings
    heading_counts: Floats  # the rows that mention each, or one under it
    narrowness: float  # 1 for a library on one subject, and 0 for one on many

    @staticmethod
    def of(glossary: Glossary, weights: NameWeights, words: Words, meanings: Floats) -> "Evidence":
        every = map(glossary.heading, range(len(glossary.headings.all)))
        said = mentions(words, list(map(glossary.wordings, every)))
        # "Blog" in an address says what kind of page it is, but "Docker" what it is about.
        said = said.where((said.data == PLAINLY) | glossary.headings.needs_mention[said.indices])
        said = said.where(
            (glossary.senses(unit_rows(said.T @ meanings)) > SAME_SENSE)[said.indices]
        )
        counts = glossary.headings.summed(said.column_lengths.astype(np.float32))
        likeness = np.linalg.norm(meanings.sum(axis=0)) / (len(meanings) + FEW_ITEMS)
        narrowness = float(np.interp(likeness, ONE_SUBJECT, (0, 1)))
        return Evidence(glossary, weights, words, meanings, said, counts, narrowness)


class Truth:
    """For some of a library's rows, which it numbers from 0 as places."""

    def __init__(self, evidence: Evidence, rows: Ints, company: Sparse, cells: Ints) -> None:
        """`company` weighs each place's neighbours, and `cells` labels places that are alike."""
        self._evidence, self._rows, self._company, self._cells = evidence, rows, company, cells
        self.glossary = evidence.glossary

    @cached_property
    def subjects(self) -> Sparse:
        return subjects(self.glossary, self._contexts, self._headings_said, self._cells)

    def likely(self, names: Sequence[Name]) -> Sparse:
        """Places by names, for the pairs that anything speaks for."""
        said, nearby = self._phrases_said(names)
        numbers = np.array([name.heading for name in names], np.intp)
        columns = np.flatnonzero(numbers != NO_HEADING)
        shape = self.subjects.shape[1], len(names)
        chosen = Sparse.from_entries(np.ones(len(columns)), numbers[columns], columns, shape)
        shares, products = self.subjects, self._products_nearby
        shares, products = (
            shares.where(shares.data > FAINT_SHARE),
            products.where(products.data > FAINT_COMPANY),
        )
        about = Sparse.joined([shares, products, self._headings_said]).times(chosen)
        pairs = Sparse.joined([about, said, nearby.where(nearby.data > FAINT_COMPANY)])
        return pairs.with_data(self._chances(names, pairs.rows, pairs.indices, said, nearby))

    def chances(self, names: Sequence[Name], places: Ints, columns: Ints) -> Floats:
        """For each pair of a place and the name at a column."""
        return self._chances(names, places, columns, *self._phrases_said(names))

    def signs(self, names: Sequence[Name], places: Ints, columns: Ints) -> Signs:
        """What the estimate goes by, for names that are all headings or all phrases."""
        if names[0].heading != NO_HEADING:
            return self._heading_signs(names, places, columns)
        return self._phrase_signs(names, places, columns, *self._phrases_said(names))

    def _chances(
        self, names: Sequence[Name], places: Ints, columns: Ints, said: Sparse, nearby: Sparse
    ) -> Floats:
        weights, chances = self._evidence.weights, np.zeros(len(places), np.float32)
        is_phrase = np.array([name.heading == NO_HEADING for name in names], bool)[columns]
        signs = self._phrase_signs(names, places[is_phrase], columns[is_phrase], said, nearby)
        # The tables cannot tell what "Things for Ada" covers, beyond what was in it.
        is_own = np.array([name.is_own for name in names], bool)[columns[is_phrase]]
        chances[is_phrase] = weights.phrase_is_true(signs) * np.maximum(
            signs["said at all"], ~is_own
        )
        if not is_phrase.all():
            signs = self._heading_signs(names, places[~is_phrase], columns[~is_phrase])
            doubt = self._evidence.narrowness * UNSAID * (1 - signs["said plainly"])
            chances[~is_phrase] = weights.heading_is_true(signs, -doubt)
        return chances

    def _heading_signs(self, names: Sequence[Name], places: Ints, columns: Ints) -> Signs:
        evidence, headings = self._evidence, self.glossary.headings
        numbers = np.array([name.heading for name in names], np.intp)[columns]
        said = self._headings_said.at(places, numbers)
        counts = np.log((1 + evidence.heading_counts) / (USUAL_LIBRARY + len(evidence.meanings)))
        is_said_within = self._headings_implied.at(places, numbers) > 0
        nearby = self._products_nearby.at(places, numbers)
        return {
            "share": np.sqrt(self.subjects.at(places, numbers)),
            "cosine": pair_dots(self._contexts, places, numbers, self.glossary.whole),
            "said plainly": (said == PLAINLY).astype("f"),
            "said at all": is_said_within.astype("f"),
            "a product not said": (headings.needs_mention[numbers] & ~is_said_within).astype("f"),
            "said in the library": counts[numbers],
            "a product said nearby": headings.needs_mention[numbers] * np.sqrt(nearby),
        }

    def _phrase_signs(
        self, names: Sequence[Name], places: Ints, columns: Ints, said: Sparse, nearby: Sparse
    ) -> Signs:
        own = said.at(places, columns)
        vectors = self.glossary.vectors([name.text for name in names])
        return {
            "cosine": pair_dots(self._evidence.meanings, self._rows[places], columns, vectors),
            "said at all": (own > 0).astype("f"),
            "said nearby": np.sqrt(nearby.at(places, columns)),
        }

    def _phrases_said(self, names: Sequence[Name]) -> tuple[Sparse, Sparse]:
        """By each place itself, and by what share of its neighbours."""
        wordings = [self.glossary.wordings(n) if n.heading == NO_HEADING else () for n in names]
        said = mentions(self._evidence.words, wordings)
        return said[self._rows], self._company.times(said.with_data(np.sign(said.data)))

    @cached_property
    def _contexts(self) -> Floats:
        """A title alone says little."""
        meanings, company = self._evidence.meanings, self._company
        heard = (1 - OWN_SHARE) * np.bincount(company.rows, company.data, len(self._rows))[:, None]
        contexts = unit_rows(company @ meanings, in_place=True)
        contexts *= heard
        contexts += (1 - heard).astype(np.float32) * meanings[self._rows]
        return contexts

    @cached_property
    def _headings_said(self) -> Sparse:
        return self._evidence.headings_said[self._rows]

    @cached_property
    def _products_nearby(self) -> Sparse:
        said = self._evidence.headings_said
        said = said.where(self.glossary.headings.needs_mention[said.indices])
        return self._company.times(said.with_data(np.sign(said.data)))

    @cached_property
    def _headings_implied(self) -> Sparse:
        return self._headings_said.times(self.glossary.headings.ancestry)
