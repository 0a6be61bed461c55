"""The names that sets of items suggest, and how well each suits a set."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from shoal.groups.names.candidates import Candidate, Candidates
from shoal.groups.names.fitness import fitness
from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.name import Name, Stems
from shoal.groups.names.spelling import capitalised
from shoal.groups.names.truth import TRUE, Evidence, Truth
from shoal.groups.names.word_lists import WordLists
from shoal.language.folder_names import heap_name
from shoal.numerics.arrays import Floats, Ints
from shoal.numerics.sparse import Sparse

FIT = 0.35  # the chance from which a phrase counts as a name
OWN_WORTH = 2  # of the person's own name, where a heading's is 1
SUGGESTED = 0.12  # the share of a set from which it suggests a heading
SPECIFICITY = 0.4  # the power with which it counts that a name is true of little else


class Option(NamedTuple):
    name: Name
    truth: float
    score: float


@dataclass(frozen=True, eq=False)
class Namer:
    """For some of a library's rows, as places. Each stands for as many items as its weight says."""

    evidence: Evidence
    truth: Truth
    candidates: Candidates
    lists: WordLists
    weights: Floats
    banned: Collection[Stems]
    _spelt_by: dict[Name, Candidate] = field(default_factory=dict)

    def members(self, sets: Sequence[Ints]) -> Sparse:
        members = Sparse.of_sets(sets, len(self.weights))
        return members.with_data(self.weights[members.indices])

    def suggested(self, members: Sparse) -> dict[Name, float]:
        """The headings and phrases that any of the sets suggests, each with its worth as a name."""
        glossary = self.evidence.glossary
        about = members.times(self.truth.subjects)
        is_shared = about.data > SUGGESTED * np.bincount(members.rows, members.data)[about.rows]
        found = dict.fromkeys(
            map(glossary.heading, np.unique(about.indices[is_shared]).tolist()), 1.0
        )
        phrases = sorted({each for some in self.candidates.shortlists(members) for each in some})
        names = [self._name_of(phrase, found) for phrase in phrases]
        fits = fitness(phrases, glossary, self.lists, self.evidence.weights).tolist()
        for phrase, name, fit in zip(phrases, names, fits, strict=True):
            worth = OWN_WORTH if phrase.is_own else 1 if name.heading != NO_HEADING else fit
            if worth >= FIT and worth > found.get(name, 0):
                found.pop(name, None)  # so that the key, too, is this one
                found[name], self._spelt_by[name] = worth, phrase
        # Where a heading's word is a phrase, the heading would be a second folder of that name.
        others = {glossary.name(n.text) for n in found if n.heading == NO_HEADING}
        is_free = (name.heading == NO_HEADING or name not in others for name in found)
        return {name: found[name] for name in compress(found, is_free) if self._allows(name)}

    def options(self, sets: Sequence[Ints]) -> list[list[Option]]:
        """For each set, the true names and then the others, best first."""
        members = self.members(sets)
        worths = self.suggested(members)
        names, chances = list(worths), self.truth.likely(list(worths))
        held = members.times(chances)
        totals = np.bincount(chances.indices, chances.data * self.weights[chances.rows])
        truths = held.data / np.bincount(members.rows, members.data)[held.rows]
        scores = truths * (held.data / totals[held.indices]) ** SPECIFICITY
        scores *= np.array(list(worths.values()))[held.indices]
        options: list[list[Option]] = [[] for _ in sets]
        order = np.lexsort((-scores, truths < TRUE))
        figures = (each[order].tolist() for each in (held.rows, held.indices, truths, scores))
        for number, column, truth, score in zip(*figures, strict=True):
            options[number].append(Option(names[column], truth, score))
        return options

    def written(self, name: Name) -> str:
        if name.heading != NO_HEADING and not name.is_own:
            return name.text
        return capitalised(self.candidates.written(self._spelt_by[name].column))

    def _name_of(self, phrase: Candidate, headings: Collection[Name]) -> Name:
        """It is one of these headings, or else means something else here, as "Spring" may."""
        glossary = self.evidence.glossary
        name = glossary.name(phrase.text, phrase.stems)
        if name.heading == NO_HEADING and " " in phrase.text:
            name = glossary.name(phrase.text.replace(" ", ""))  # as an address cuts "JavaScript"
        is_said = self.evidence.use.said.column_lengths[name.heading] > 0
        if name not in headings or (not is_said and (phrase.is_own or glossary.wordings(name))):
            return Name(phrase.stems, NO_HEADING, phrase.text, phrase.is_own)
        if phrase.is_own:
            return replace(name, text=phrase.text, is_own=True)
        return glossary.heading(name.heading)

    def _allows(self, name: Name) -> bool:
        stems = self.evidence.glossary.stems_of(name.text) if self.banned else name.stems
        is_banned = any(banned <= stems for banned in self.banned)
        return bool(name.text) and not (is_banned or heap_name(name.text))
