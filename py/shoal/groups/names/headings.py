"""Headings that people give to folders, as a tree in which each is true of all under it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from shoal.numerics.arrays import Floats
from shoal.numerics.sparse import Sparse

NO_HEADING = -1
INDENT = 2


@dataclass(eq=False)
class TopicHeading:
    names: list[str]  # in English, the usual one first
    cues: str  # words that are typical of its links
    is_area: bool  # an everyday area, which gathers topics
    needs_mention: bool  # as "Django" does, whose links read much like those on Flask
    is_ambiguous: bool  # as "Home" is, which front pages are called too
    only_gathers: bool  # as "Lifestyle" does, which is too broad for a topic
    # By language: its name, perhaps with a colon and cues.
    translations: dict[str, str] = field(default_factory=dict)

    @property
    def described(self) -> str:
        """A text whose vector stands for its links. Its name counts twice."""
        return self.cues if self.is_ambiguous else " ".join([self.names[0], *self.names, self.cues])

    def described_in(self, language: str) -> str:
        return self.translations.get(language) or self.name_in(language)

    def name_in(self, language: str) -> str:
        """Empty if it has none. A product keeps its English name."""
        own = self.translations.get(language, "").partition(":")[0]
        return own or (self.names[0] if language == "english" or self.needs_mention else "")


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
        self.only_gathers = np.array([heading.only_gathers for heading in self.all])
        self._numbers = {heading.names[0].casefold(): n for n, heading in enumerate(self.all)}

    @staticmethod
    async def load(fetch: Callable[[str], Awaitable[bytes]]) -> "Headings":
        files = (f"headings/{name}.txt" for name in ("tree", "cues", "translations", "iptc"))
        tree, more_cues, *tables = map(bytes.decode, await asyncio.gather(*map(fetch, files)))
        headings = Headings(tree)
        for line in more_cues.splitlines():
            name, _, cues = line.partition(":")
            headings.all[headings.find(name)].cues += cues
        for table in tables:
            headings.translate(table)
        return headings

    def translate(self, table: str) -> None:
        """Add the names that are missing, from rows of cells under a row of languages."""
        (_, *languages), *rows = (line.split("|") for line in table.splitlines())
        for english, *cells in rows:
            number = self._numbers[english.casefold()]
            for language, cell in zip(languages, cells, strict=True):
                if cell:
                    self.all[number].translations.setdefault(language, cell)
                    self._numbers.setdefault(cell.partition(":")[0].casefold(), number)

    def find(self, name: str) -> int:
        """The heading of this name in any language, or NO_HEADING."""
        return self._numbers.get(name.casefold(), NO_HEADING)

    def summed(self, values: Floats) -> Floats:
        """Along the last axis, each heading's value plus those of all under it."""
        totals = np.cumsum(values, axis=-1)
        sums: Floats = totals[..., self._ends - 1] - totals + values
        return sums
