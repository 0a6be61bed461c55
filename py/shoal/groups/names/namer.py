"""Scores the names that a set of items could have: headings, and the items' own words."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from shoal.groups.names.candidates import FAMILIAR, Candidate, Candidates, summed_rows
from shoal.groups.names.headings import NO_HEADING, Headings
from shoal.groups.names.spelling import capitalised
from shoal.groups.names.subjects import Prototypes, subjects
from shoal.numerics.arrays import Floats, Ints, offsets_of, unit_rows
from shoal.numerics.neighbours import top_columns
from shoal.numerics.sparse import Sparse

# A name's score is its form times powers of these three: its coverage, its specificity,
# and the cosine of its vector to the set's.
WORD_COVERAGE, SPECIFICITY, FIT = 0.8, 0.25, 0.55  # a heading's coverage counts in full
LEAST_FIT = 0.25  # the tables know nothing of many a good name
OWN_FIT = 0.7  # and the person's own names need no help from them
HEADING_FORM, MENTIONED_FORM = 0.9, 0.6  # a heading gains the second as its items mention it
# Where this much of a heading's share lies under one narrower heading, it keeps that of its merit.
ONE_PART, TOO_BROAD = 0.7, 0.6
ENOUGH_MENTIONS = 0.3  # the share of a set that must mention a heading which needs it
# The coverage from which a name can be true. It understates: many an item is about a thing without
# spelling it out, or is divided among neighbouring headings.
TRUE_COVERAGE = 0.35
MOST = 0.5
LEAST_SCORE = 0.19  # under this a name is true but tells nothing
HEADINGS_OFFERED, FAINT_HEADING = 6, 0.2


class Language(NamedTuple):
    name: str
    embed: Callable[[Sequence[str]], Floats]
    prototypes: Prototypes
    last_resort: str  # the name of a set that has no other
    more: str  # the name over the groups that are left when a level is full


class Option(NamedTuple):
    score: float
    is_true: bool
    stems: frozenset[str]
    coverage: float
    vector: Floats
    is_familiar: bool  # as a heading
    heading: int = NO_HEADING
    column: int = -1  # among the candidates, if it is no heading


@dataclass(frozen=True, eq=False)
class Offer:
    """What a set could be called."""

    options: list[Option]  # best first
    shares: Floats  # for each heading, the share of the set that it is true of
    size: float
    language: Language


@dataclass(frozen=True, eq=False)
class Namer:
    """For sets of some rows. Each row stands for as many items as its weight says."""

    headings: Headings
    candidates: Candidates
    meanings: Floats
    mentioned: Sparse
    weights: Floats
    cells: Sequence[Ints]  # the rows, divided into the smallest sets that will be asked about
    language_of: Callable[[Ints], Language]
    stems_of: Callable[[str], frozenset[str]]
    banned: Collection[frozenset[str]]  # the stems of each banned word
    _vectors: dict[tuple[str, str], Floats] = field(default_factory=dict)  # by language and text

    @cached_property
    def _subjects(self) -> Sparse:
        cells = [(rows, self.language_of(rows).prototypes) for rows in self.cells]
        return subjects(self.meanings, self.mentioned, cells)

    @cached_property
    def _heading_totals(self) -> Floats:
        held = self._subjects
        totals = np.bincount(held.indices, held.data * self.weights[held.rows], held.shape[1])
        return np.maximum(self.headings.summed(totals.astype(float)), 1e-3)

    def offers(self, sets: Sequence[Ints]) -> list[Offer]:
        """For sets of one row or more. All are done together, as a call to embed is dear."""
        rows, lengths = np.concatenate(sets), np.array([len(each) for each in sets])
        weights = self.weights
        members = Sparse(weights[rows], rows, offsets_of(lengths), (len(sets), len(weights)))
        sizes = np.bincount(members.rows, members.data)[:, None]
        about = self.headings.summed(summed_rows(members, self._subjects).toarray())
        specificity = np.clip(about / self._heading_totals, 0, 1)
        shares = np.clip(about / sizes, 0, 1)
        named = summed_rows(members, self.mentioned).toarray() / sizes
        needs_mention = self.headings.needs_mention
        said = self.headings.summed(named)[:, needs_mention]
        shares[:, needs_mention] *= np.clip(said / ENOUGH_MENTIONS, 0, 1)
        merits = shares * specificity**SPECIFICITY
        merits *= HEADING_FORM + MENTIONED_FORM * named
        merits[self.headings.best_below(shares) > ONE_PART * shares] *= TOO_BROAD

        centres = unit_rows(members @ self.meanings)
        languages = list(map(self.language_of, sets))
        shortlists = self.candidates.shortlists(members)
        vectors, offers = self._embedded(shortlists, languages), []
        best_headings = top_columns(merits, HEADINGS_OFFERED)[0]
        for n, (centre, language) in enumerate(zip(centres, languages, strict=True)):
            found = [
                *self._heading_options(best_headings[n], shares[n], merits[n], centre, language),
                *(_word_option(c, vectors[language.name, c.text], centre) for c in shortlists[n]),
            ]
            offers.append(Offer(self._best_first(found), shares[n], sizes.item(n), language))
        return offers

    def size(self, rows: Ints) -> float:
        return float(self.weights[rows].sum())

    def written(self, option: Option, language: Language) -> str:
        if option.column < 0:
            return self.headings.all[option.heading].name_in(language.name)
        return capitalised(self.candidates.written(option.column))

    def heading_name(self, heading: int, rows: Ints) -> str:
        """In the language of these rows. Empty if it has none there, or is banned."""
        name = self.headings.all[heading].name_in(self.language_of(rows).name)
        return name if self._allows(self.stems_of(name)) else ""

    def all_stems(self, heading: int) -> list[frozenset[str]]:
        """Of each of a heading's English names."""
        return list(map(self.stems_of, self.headings.all[heading].names))

    def _allows(self, stems: frozenset[str]) -> bool:
        return not (self.banned and any(banned <= stems for banned in self.banned))

    def _embedded(
        self, shortlists: Sequence[Sequence[Candidate]], languages: Sequence[Language]
    ) -> dict[tuple[str, str], Floats]:
        wanted = {
            (language.name, candidate.text)
            for shortlist, language in zip(shortlists, languages, strict=True)
            for candidate in shortlist
        }
        missing = sorted(wanted.difference(self._vectors))
        for name, language in {language.name: language for language in languages}.items():
            if keys := [key for key in missing if key[0] == name]:
                vectors = language.embed([text for _, text in keys])
                self._vectors.update(zip(keys, vectors, strict=True))
        return self._vectors

    def _heading_options(
        self, best: Ints, shares: Floats, merits: Floats, centre: Floats, language: Language
    ) -> Iterator[Option]:
        best = best[shares[best] >= FAINT_HEADING]
        fits = np.maximum(language.prototypes.whole[best] @ centre, LEAST_FIT)
        for number, score in zip(best.tolist(), (merits[best] * fits**FIT).tolist(), strict=True):
            heading = self.headings.all[number]
            name = heading.name_in(language.name)
            if name and not heading.only_gathers:
                share = shares.item(number)
                is_true = share >= TRUE_COVERAGE and score >= LEAST_SCORE
                yield Option(
                    score,
                    is_true,
                    self.stems_of(name),
                    share,
                    language.prototypes.own[number],
                    True,
                    number,
                )

    def _best_first(self, options: list[Option]) -> list[Option]:
        """One option for each name. A word that is also a heading is written as the heading."""
        headings = {
            stems: option
            for option in options
            if option.heading != NO_HEADING
            for stems in (option.stems, *self.all_stems(option.heading))
        }
        kept: dict[frozenset[str], Option] = {}
        for option in sorted(options, key=lambda each: (not each.is_true, -each.score)):
            same = headings.get(option.stems, option)
            if same.stems not in kept and self._allows(same.stems):
                kept[same.stems] = (
                    option
                    if same is option
                    else same._replace(
                        score=option.score,
                        is_true=option.is_true,
                        coverage=max(same.coverage, option.coverage),
                    )
                )
        return list(kept.values())


def _word_option(candidate: Candidate, vector: Floats, centre: Floats) -> Option:
    fit = max(float(vector @ centre), OWN_FIT if candidate.is_own else LEAST_FIT)
    score = candidate.form * candidate.coverage**WORD_COVERAGE * fit**FIT
    score *= candidate.specificity**SPECIFICITY
    # A folder's name is for the one group that holds most of the folder.
    is_shared = candidate.is_own and min(candidate.coverage, candidate.specificity) < MOST
    is_true = candidate.coverage >= TRUE_COVERAGE and score >= LEAST_SCORE and not is_shared
    return Option(
        score,
        is_true,
        candidate.stems,
        candidate.coverage,
        vector,
        candidate.form >= FAMILIAR,
        column=candidate.column,
    )
