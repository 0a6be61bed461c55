"""A name that a folder could have."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from shoal.groups.names.headings import NO_HEADING, Headings, Translated
from shoal.numerics.arrays import Floats, unit_rows

Stems = frozenset[str]


@dataclass(frozen=True)
class Name:
    """Two spellings of a phrase are one name, and so are all the ways to say a heading."""

    stems: Stems
    heading: int = NO_HEADING
    text: str = field(default="", compare=False)
    is_own: bool = field(default=False, compare=False)  # of one of the person's folders or tags


class Glossary:
    """The headings as one library says them, and what any name means."""

    def __init__(
        self,
        headings: Headings,
        prototypes: Floats,
        language: str,
        translations: Mapping[str, Mapping[int, Translated]],
        stems_of: Callable[[str], Stems],
        embed: Callable[[Sequence[str]], Floats],
        weigh: Callable[[Sequence[str]], Floats],
    ) -> None:
        """`language` is the main one, and `weigh` tells how much each word says of a topic."""
        self.headings, self.language = headings, language
        self.stems_of, self.weigh, self._embed = stems_of, weigh, embed
        self.prototypes = prototypes  # a unit vector for each heading
        self.whole = unit_rows(headings.summed(prototypes.T).T)  # with all under each
        self._vectors: dict[str, Floats] = {}
        self._wordings = [set(map(stems_of, heading.names)) for heading in headings.all]
        self._numbers = {stems: n for n, each in enumerate(self._wordings) for stems in each}
        for translation in translations.values():
            for number, translated in translation.items():
                for stems in filter(None, map(stems_of, translated.names)):
                    if self._numbers.setdefault(stems, number) == number:
                        self._wordings[number].add(stems)
        texts = {number: heading.names[0] for number, heading in enumerate(headings.all)}
        if language in translations:
            texts = {number: each.names[0] for number, each in translations[language].items()}
        self._names = [
            Name(stems_of(heading.names[0]), number, texts.get(number, ""))
            for number, heading in enumerate(headings.all)
        ]

    def heading(self, number: int) -> Name:
        """Its text is empty if the main language has no word for it."""
        return self._names[number]

    def name(self, text: str, stems: Stems | None = None) -> Name:
        stems = self.stems_of(text) if stems is None else stems
        if (number := self._numbers.get(stems)) is None:
            return Name(stems, NO_HEADING, text)
        heading = self.heading(number)
        return Name(heading.stems, number, heading.text or text)

    def tops(self) -> list[Name]:
        return [name for name in self._names if len(self.headings.lines[name.heading]) == 1]

    def at_or_above(self, names: Collection[Name]) -> set[Name]:
        """The names that would only repeat one of these, or say less."""
        lines = (self.headings.lines[name.heading] for name in names if name.heading != NO_HEADING)
        return {*names, *(self.heading(number) for line in lines for number in line)}

    def senses(self, vectors: Floats) -> Floats:
        """For a vector for each heading: its cosine to that one or to its kin, the lesser.

        A heading's own vector is mostly its name's, in whichever sense: "Spring", "Heating".
        """
        sums = self.headings.summed(self.prototypes.T).T
        kin = unit_rows(sums[[line[-2:][0] for line in self.headings.lines]] - sums)
        own, beside = (np.einsum("ij,ij->i", vectors, each) for each in (self.prototypes, kin))
        senses: Floats = np.where(self.headings.is_broad, own, np.minimum(own, beside))
        return senses

    def wordings(self, name: Name) -> Collection[Stems]:
        """The sets of stems by which an item mentions it."""
        if name.heading == NO_HEADING:
            return [name.stems] if name.stems else []
        return [] if self.headings.all[name.heading].is_ambiguous else self._wordings[name.heading]

    def vectors(self, texts: Sequence[str]) -> Floats:
        known = self._vectors
        if new := sorted(set(texts).difference(known)):
            known.update(zip(new, self._embed(new), strict=True))
        vectors = np.array([known[text] for text in texts], np.float32)
        return vectors.reshape(len(texts), self.prototypes.shape[1])
