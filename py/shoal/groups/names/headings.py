"""Headings that people give to folders, as a tree in which each is true of all under it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shoal.numerics.arrays import Floats
from shoal.numerics.sparse import Sparse

NO_HEADING = -1
INDENT = 2
TRANSLATED = frozenset(
    {"german", "french", "spanish", "italian", "portuguese", "dutch", "russian", "chinese"}
    | {"japanese", "swedish", "danish", "norwegian"}
)

Fetch = Callable[[str], Awaitable[bytes]]


@dataclass(eq=False)
class TopicHeading:
    names: list[str]  # in English, the usual one first
    cues: str  # words that are typical of its links
    is_area: bool  # an everyday area, which gathers topics
    needs_mention: bool  # as "Django" does, whose links read much like those on Flask
    is_ambiguous: bool  # as "Home" is, which front pages are called too
    only_gathers: bool  # as "Lifestyle" does, which is too broad for a topic

    @property
    def described(self) -> str:
        """A text whose vector stands for its links. Its name counts twice."""
        return self.cues if self.is_ambiguous else " ".join([self.names[0], *self.names, self.cues])


class Translated(NamedTuple):
    names: list[str]  # the usual one first
    cues: str


class Headings:
    """Numbered so that each is followed by all those under it."""

    def __init__(self, tree: str) -> None:
        self.all: list[TopicHeading] = []
        self.lines: list[list[int]] = []  # for each, those above it and then itself
        line: list[int] = []
        for entry in tree.splitlines():
            if entry and not entry.startswith("#"):
                line = line[: (len(entry) - len(entry.lstrip())) // INDENT]
                title, _, cues = entry.partition(":")
                names = [name.strip(" *!~^") for name in title.split("=")]
                area, mention, ambiguous, broad = (mark in title for mark in "*!~^")
                self.all.append(TopicHeading(names, cues, area, mention, ambiguous, broad))
                self.lines.append(line := [*line, len(self.lines)])
        self._ends = np.arange(len(self.all)) + np.bincount(np.concatenate(self.lines))
        self.ancestry = Sparse.of_sets(list(map(np.array, self.lines)), len(self.all))
        self.needs_mention = np.array([heading.needs_mention for heading in self.all])
        self.is_broad = np.array([h.is_area for h in self.all]) | (self.ancestry.lengths == 1)
        self.only_gathers = np.array([heading.only_gathers for heading in self.all])
        self._numbers = {heading.names[0]: n for n, heading in enumerate(self.all)}
        self._translations: dict[str, dict[int, Translated]] = {}

    @staticmethod
    async def load(fetch: Fetch) -> "Headings":
        files = (fetch(f"headings/{name}.txt") for name in ("tree", "cues"))
        tree, more_cues = map(bytes.decode, await asyncio.gather(*files))
        headings = Headings(tree)
        for line in more_cues.splitlines():
            name, _, cues = line.partition(":")
            headings.all[headings._numbers[name]].cues += cues
        return headings

    async def translation(self, language: str, fetch: Fetch) -> dict[int, Translated]:
        """By number. A product keeps its English name, and another heading may have none."""
        if language not in self._translations:
            products = np.flatnonzero(self.needs_mention).tolist()
            found = {number: Translated(self.all[number].names, "") for number in products}
            for line in (await fetch(f"headings/{language}.txt")).decode().splitlines():
                english, _, rest = line.partition("|")
                names, _, cues = rest.partition(":")
                found[self._numbers[english]] = Translated(names.split(" = "), cues)
            self._translations[language] = found
        return self._translations[language]

    def summed(self, values: Floats) -> Floats:
        """Along the last axis, each heading's value plus those of all under it."""
        totals = np.cumsum(values, axis=-1)
        sums: Floats = totals[..., self._ends - 1] - totals + values
        return sums
