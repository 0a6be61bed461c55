"""The chance that a name is true of an item."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from shoal.groups.names.heading_use import HeadingUse
from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.mentions import PLAINLY, mentions
from shoal.groups.names.name import Glossary, Name
from shoal.groups.names.subjects import subjects
from shoal.groups.names.weights import NameWeights, Signs
from shoal.numerics.arrays import Floats, Ints, pair_dots, unit_rows
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Words

TRUE = 0.5  # the chance from which a name counts as true
FILED = 0.9  # that of a folder's or a tag's name for its own items, as a judge accepts them
OWN_SHARE = 0.4  # of the vector by which an item's headings are found. The rest is its neighbours'
FAINT_SHARE, FAINT_COMPANY = 0.04, 0.1  # of a heading, and of neighbours that say a name
# Everyday headings do not divide one subject, though each item is nearer to one of them than to
# the rest. In such a library a heading loses so much of its log odds if the item does not say it.
UNSAID = 2.5


class Evidence(NamedTuple):
    """What is known of a whole library."""

    glossary: Glossary
    weights: NameWeights
    words: Words
    meanings: Floats
    use: HeadingUse


class _Said(NamedTuple):
    """Both are of places by names."""

    own: Sparse  # how plainly
    nearby: Sparse  # by what share of the neighbours


class Truth:
    """For some of a library's rows, which it numbers from 0 as places."""

    def __init__(self, evidence: Evidence, rows: Ints, company: Sparse, cells: Ints) -> None:
        """`company` weighs each place's neighbours, and `cells` labels places that are alike."""
        self._evidence, self._rows, self._company, self._cells = evidence, rows, company, cells
        self.glossary = evidence.glossary

    @cached_property
    def subjects(self) -> Sparse:
        return subjects(self.glossary, self._contexts, self._headings_said.own, self._cells)

    def among_themselves(self) -> Sparse:
        """The company, as places by places."""
        places = np.full(self._company.shape[1], -1)
        places[self._rows] = np.arange(len(self._rows))
        return self._company.merge_columns(places, len(self._rows))

    def likely(self, names: Sequence[Name]) -> Sparse:
        """Places by names, for the pairs that anything speaks for."""
        phrases, numbers = self._phrases_said(names), _numbers(names)
        columns, shares = np.flatnonzero(numbers != NO_HEADING), self.subjects
        shape = shares.shape[1], len(names)
        chosen = Sparse.from_entries(np.ones(len(columns)), numbers[columns], columns, shape)
        about = Sparse.joined(
            [shares.where(shares.data > FAINT_SHARE), *_heard(self._headings_said)]
        )
        pairs = Sparse.joined([about.times(chosen), *_heard(phrases)])
        return pairs.with_data(self._chances(names, pairs.rows, pairs.indices, phrases))

    def chances(self, names: Sequence[Name], places: Ints, columns: Ints) -> Floats:
        """For each pair of a place and the name at a column."""
        return self._chances(names, places, columns, self._phrases_said(names))

    def signs(self, names: Sequence[Name], places: Ints, columns: Ints) -> Signs:
        """What the estimate goes by, for names that are all headings or all phrases."""
        if names[0].heading != NO_HEADING:
            return self._heading_signs(places, _numbers(names)[columns])
        return self._phrase_signs(names, places, columns, self._phrases_said(names))

    def _chances(self, names: Sequence[Name], places: Ints, columns: Ints, said: _Said) -> Floats:
        weights, numbers = self._evidence.weights, _numbers(names)[columns]
        chances, is_phrase = np.zeros(len(places), np.float32), numbers == NO_HEADING
        signs = self._phrase_signs(names, places[is_phrase], columns[is_phrase], said)
        # The tables cannot tell what "Things for Ada" covers, beyond what was in it.
        is_own = np.array([name.is_own for name in names], bool)[columns[is_phrase]]
        chances[is_phrase] = np.where(is_own, FILED * signs["said"], weights.phrase_is_true(signs))
        if not is_phrase.all():
            signs = self._heading_signs(places[~is_phrase], numbers[~is_phrase])
            doubt = UNSAID * self._evidence.use.narrowness * (1 - signs["said plainly"])
            chances[~is_phrase] = weights.heading_is_true(signs, -doubt)
        return chances

    def _heading_signs(self, places: Ints, numbers: Ints) -> Signs:
        said, is_product = self._headings_said, self.glossary.headings.needs_mention[numbers]
        is_said_within = self._headings_implied.at(places, numbers) > 0
        return {
            "share": np.sqrt(self.subjects.at(places, numbers)),
            "cosine": pair_dots(self._contexts, places, numbers, self.glossary.whole),
            "said plainly": (said.own.at(places, numbers) == PLAINLY).astype("f"),
            "said, or one under it": is_said_within.astype("f"),
            "said in the library": np.log(self._evidence.use.shares)[numbers],
            "a product not said": (is_product & ~is_said_within).astype("f"),
            "a product said nearby": np.sqrt(said.nearby.at(places, numbers)),
        }

    def _phrase_signs(
        self, names: Sequence[Name], places: Ints, columns: Ints, said: _Said
    ) -> Signs:
        vectors = self.glossary.vectors([name.text for name in names])
        return {
            "cosine": pair_dots(self._evidence.meanings, self._rows[places], columns, vectors),
            "said": np.sign(said.own.at(places, columns)),
            "said nearby": np.sqrt(said.nearby.at(places, columns)),
        }

    def _phrases_said(self, names: Sequence[Name]) -> _Said:
        wordings = [self.glossary.wordings(n) if n.heading == NO_HEADING else () for n in names]
        said = mentions(self._evidence.words, wordings)
        return _Said(said[self._rows], self._nearby(said))

    @cached_property
    def _headings_said(self) -> _Said:
        said = self._evidence.use.said
        products = said.where(self.glossary.headings.needs_mention[said.indices])
        return _Said(said[self._rows], self._nearby(products))

    @cached_property
    def _headings_implied(self) -> Sparse:
        return self._headings_said.own.times(self.glossary.headings.ancestry)

    @cached_property
    def _contexts(self) -> Floats:
        """A title alone says little."""
        meanings, company = self._evidence.meanings, self._company
        heard = (1 - OWN_SHARE) * np.bincount(company.rows, company.data, len(self._rows))[:, None]
        contexts = unit_rows(company @ meanings, in_place=True)
        contexts *= heard
        contexts += (1 - heard).astype(np.float32) * meanings[self._rows]
        return contexts

    def _nearby(self, said: Sparse) -> Sparse:
        return self._company.times(said.with_data(np.sign(said.data)))


def _numbers(names: Sequence[Name]) -> Ints:
    return np.array([name.heading for name in names], np.intp)


def _heard(said: _Said) -> tuple[Sparse, Sparse]:
    return said.own, said.nearby.where(said.nearby.data > FAINT_COMPANY)
