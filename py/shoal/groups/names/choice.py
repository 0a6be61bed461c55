"""Picks one name for each of some sibling sets."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from shoal.groups.names.candidates import Candidate, Candidates
from shoal.groups.names.language import NamingLanguage
from shoal.groups.names.options import Option, options
from shoal.groups.names.spelling import capitalised
from shoal.numerics.arrays import Floats, Ints, VectorsOf, dots, unit_rows

ITEMS_HEARD = 80  # of each set, when candidates are compared with its items
CONTRAST = 0.7  # how much of what the siblings share is taken off their vectors
ASKED = 0.7  # of its score is left to a name that only repeats the query that found the sets
LEAST_SCORE = 0.25  # under this a name would mislead, so one sibling may be "Miscellaneous"


@dataclass(frozen=True)
class Family:
    """Sibling sets of rows. Those with an empty name are to be named."""

    sets: Sequence[Ints]
    names: Sequence[str]


@dataclass(frozen=True)
class Offer:
    options: Sequence[Option] = ()
    last_resort: str = ""


@dataclass(frozen=True, eq=False)
class Namer:
    candidates: Candidates
    vectors_of: VectorsOf
    tongue_of: Callable[[Ints], NamingLanguage]  # the language of most of some rows
    stems_of: Callable[[str], frozenset[str]]
    banned: Collection[frozenset[str]]  # the stems of each banned word

    def offers(self, families: Sequence[Family]) -> list[list[Offer]]:
        """For each set of each family. All are done together, as a call to embed is dear."""
        shortlists = [self.candidates.shortlists(family.sets) for family in families]
        tongues = [[self.tongue_of(rows) for rows in family.sets] for family in families]
        texts: defaultdict[NamingLanguage, dict[str, None]] = defaultdict(dict)
        for lists, spoken in zip(shortlists, tongues, strict=True):
            for shortlist, tongue in zip(lists, spoken, strict=True):
                texts[tongue].update(dict.fromkeys(candidate.text for candidate in shortlist))
        meanings = {
            tongue: dict(zip(some, tongue.embed(list(some)), strict=True))
            for tongue, some in texts.items()
        }
        together = zip(families, shortlists, tongues, strict=True)
        return [list(self._offers(*family, meanings)) for family in together]

    def choose(
        self, given: Sequence[str], offers: Sequence[Offer], above: Sequence[str], asked: str = ""
    ) -> list[str]:
        """The surest choices go first. No name repeats a sibling's, or only says what is above."""
        names = list(given)
        taken = {name.casefold() for name in (*given, *above)}
        said = frozenset[str]().union(*map(self.stems_of, above))
        used = {self.stems_of(name) for name in given if name}
        query = self.stems_of(asked)
        ranked = sorted(
            ((option, n) for n, offer in enumerate(offers) for option in offer.options),
            key=lambda pair: (
                -pair[0].score * (ASKED if any(p.stems <= query for p in pair[0].parts) else 1)
            ),
        )

        def give(n: int, name: str) -> bool:
            if is_free := name.casefold() not in taken:
                names[n] = name
                taken.add(name.casefold())
            return is_free

        for is_strict in (True, False):
            for option, n in ranked:
                stems = [part.stems for part in option.parts]
                if names[n] or (is_strict and any(each <= said or each in used for each in stems)):
                    continue
                if option.score < LEAST_SCORE and give(n, offers[n].last_resort):
                    continue
                if give(n, self._written(option)):
                    used.update(stems)
        for n, offer in enumerate(offers):
            numbered = (
                f"{offer.last_resort} {k}" if k > 1 else offer.last_resort for k in count(1)
            )
            while not names[n]:
                give(n, next(numbered))
        return names

    def _offers(
        self,
        family: Family,
        shortlists: list[list[Candidate]],
        tongues: list[NamingLanguage],
        meanings: dict[NamingLanguage, dict[str, Floats]],
    ) -> Iterator[Offer]:
        heard = [self.vectors_of(rows[:: 1 + len(rows) // ITEMS_HEARD]) for rows in family.sets]
        means = np.array([vectors.sum(axis=0) / max(len(vectors), 1) for vectors in heard])
        sizes = np.array([len(rows) for rows in family.sets], np.float32)
        shared = CONTRAST * dots(sizes[None] / max(sizes.sum(), 1), means.T)[0]
        centres = unit_rows(means - shared)
        for n, (shortlist, tongue) in enumerate(zip(shortlists, tongues, strict=True)):
            found = []
            if len(heard[n]) and not family.names[n]:
                found = [(candidate, meanings[tongue][candidate.text]) for candidate in shortlist]
                found += list(tongue.topics.near(centres[n], found))
                found = [pair for pair in found if not any(b <= pair[0].stems for b in self.banned)]
            yield Offer(options(found, heard[n] - shared) if found else (), tongue.last_resort)

    def _written(self, option: Option) -> str:
        first, *others = (
            part.text if part.column is None else self.candidates.written(part.column)
            for part in option.parts
        )
        return " & ".join([capitalised(first), *others])
