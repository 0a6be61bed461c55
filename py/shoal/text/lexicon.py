"""All that Shoal knows of words before it meets a library."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field

from shoal.text.dictionary import Dictionary
from shoal.text.languages import ENGLISH, Languages
from shoal.text.sites import KnownSites
from shoal.text.table import WordTable

Fetch = Callable[[str], Awaitable[bytes]]  # gives a file of static/data/

TABLED = (
    "english",
    "german",
    "french",
    "spanish",
    "italian",
    "portuguese",
    "dutch",
    "russian",
    "chinese",
    "japanese",
)


@dataclass(frozen=True)
class Lexicon:
    dictionary: Dictionary
    languages: Languages
    junk_titles: frozenset[str]
    sites: KnownSites
    _tables: dict[int, WordTable] = field(default_factory=dict)

    @staticmethod
    async def load(fetch: Fetch) -> "Lexicon":
        files = "dictionary.bin", "stop-words.toml", "junk-titles.txt", "sites.bin"
        words, stop_words, junk_titles, sites = await asyncio.gather(*map(fetch, files))
        dictionary = Dictionary(words)
        return Lexicon(
            dictionary,
            Languages(stop_words, dictionary.stems),
            frozenset(junk_titles.decode().splitlines()),
            KnownSites(sites),
        )

    def prepare_to_read(self) -> None:
        """Unpack now what only the reading of items needs."""
        self.dictionary.frequencies([])
        self.languages.stem("words", ENGLISH)
        self.sites.subject("", "", has_title=False)

    async def tables(self, languages: Iterable[int], fetch: Fetch) -> dict[int, WordTable]:
        """The word tables that there are for these languages, each fetched on first use."""
        wanted = [language for language in languages if self.languages.names[language] in TABLED]
        for language in wanted:
            if language not in self._tables:
                file = await fetch(f"tables/{self.languages.names[language]}.bin")
                self._tables[language] = WordTable(file)
        return {language: self._tables[language] for language in wanted}
