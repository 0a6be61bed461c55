"""Picks one name for each of some sibling sets."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from shoal.groups.names.candidates import Candidate, Candidates
from shoal.groups.names.spelling import capitalised
from shoal.numerics.arrays import Floats, Ints, dots, unit_rows

FIT_POWER = 2.0
MOST_WORDS = 3
PAIR_SHARE = 0.45
LAST_RESORT = "Miscellaneous"


@dataclass(frozen=True)
class Option:
    score: float
    parts: tuple[Candidate, ...]


@dataclass(frozen=True, eq=False)
class Namer:
    candidates: Candidates
    vectors: Floats
    embed: Callable[[Sequence[str]], Floats]
    stems_of: Callable[[str], list[str]]
    banned: Collection[str]

    def names(self, sets: Sequence[Ints], given: Sequence[str], above: Sequence[str]) -> list[str]:
        """A name for each set whose given name is empty, unlike its siblings' and those above."""
        said = {stem for name in above for stem in self.stems_of(name)}
        shortlists = self.candidates.shortlists(sets)
        texts = sorted({c.text for shortlist in shortlists for c in shortlist})
        meanings = dict(zip(texts, self.embed(texts), strict=True))
        ranked = []
        for n, (rows, shortlist) in enumerate(zip(sets, shortlists, strict=True)):
            fit = [c for c in shortlist if not c.stems <= said and c.stems.isdisjoint(self.banned)]
            if fit and not given[n]:
                options = self._options(rows, fit, np.array([meanings[c.text] for c in fit]))
                ranked += [(option, n) for option in options]
        names = list(given)
        taken = {name.casefold() for name in (*given, *above)}
        used = {frozenset(self.stems_of(name)) for name in given if name}
        for option, n in sorted(ranked, key=lambda pair: -pair[0].score):
            if names[n] or any(part.stems in used for part in option.parts):
                continue
            name = capitalised(" & ".join(map(self.candidates.written, option.parts)))
            if name.casefold() not in taken:
                names[n] = name
                taken.add(name.casefold())
                used.update(part.stems for part in option.parts)
        for n in (n for n, name in enumerate(names) if not name):
            numbered = (f"{LAST_RESORT} {k}".removesuffix(" 1") for k in range(1, len(taken) + 2))
            names[n] = next(name for name in numbered if name.casefold() not in taken)
            taken.add(names[n].casefold())
        return names

    def _options(self, rows: Ints, fit: list[Candidate], meanings: Floats) -> list[Option]:
        centre = unit_rows(self.vectors[rows].sum(axis=0, keepdims=True))
        cosines = np.maximum(dots(centre, meanings)[0], 0.05)
        scores = np.array([(c.coverage * c.specificity) ** 0.5 * c.form for c in fit]) * cosines
        return [Option(score, (c,)) for score, c in zip(scores.tolist(), fit, strict=True)]
