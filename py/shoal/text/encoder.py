"""Items and texts as words and vectors, in the terms of one library."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from shoal.model.items import Item
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.words import Field, Words
from shoal.text.boilerplate import Boilerplate
from shoal.text.fields import scan_items
from shoal.text.languages import language_shares, spoken_languages
from shoal.text.lexicon import Fetch, Lexicon
from shoal.text.scan import Scan, scan_texts
from shoal.text.space import Space, blank_out
from shoal.text.vocabulary import Vocabulary

TELLING_PATH = 2  # words of an address that make up for a title that says nothing


@dataclass(frozen=True, eq=False)
class Encoder:
    """What was fitted on a library, and reads later items in the same terms."""

    lexicon: Lexicon
    vocabulary: Vocabulary
    space: Space
    shares: Floats  # of the library, for each language
    boilerplate: Boilerplate

    @staticmethod
    async def fit(
        lexicon: Lexicon, fetch: Fetch, items: Sequence[Item], bodies: Mapping[str, str]
    ) -> tuple["Encoder", Words, Floats]:
        vocabulary = Vocabulary(lexicon.dictionary, lexicon.languages)
        scan = scan_items(items, bodies, lexicon.junk_titles, vocabulary.knows)
        votes = lexicon.languages.votes(scan)
        boilerplate = Boilerplate()
        scan = boilerplate.mark(scan, [item.feed for item in items])
        shares = language_shares(votes)
        languages = lexicon.languages.of_rows(votes, shares)
        spoken = spoken_languages(languages)
        space = Space(await lexicon.tables(spoken, fetch), lexicon.languages.stop_words(spoken))
        words, vectors = vocabulary.index(scan, languages), space.fit(scan, languages, len(shares))
        blank_out(vectors, _says_nothing(words))
        return Encoder(lexicon, vocabulary, space, shares, boilerplate), words, vectors

    def read(self, items: Sequence[Item], bodies: Mapping[str, str]) -> tuple[Words, Floats]:
        scan = scan_items(items, bodies, self.lexicon.junk_titles, self.vocabulary.knows)
        languages = self._languages(scan)
        scan = self.boilerplate.mark(scan, [item.feed for item in items])
        words, vectors = self.vocabulary.index(scan, languages), self.space.embed(scan, languages)
        blank_out(vectors, _says_nothing(words))
        return words, vectors

    def embed(self, texts: Sequence[str], language: int | None = None) -> Floats:
        scan = scan_texts(texts)
        if language is not None:
            return self.space.embed(scan, np.full(len(texts), language))
        return self.space.embed(scan, self._languages(scan))

    def _languages(self, scan: Scan) -> Ints:
        languages = self.lexicon.languages
        return languages.of_rows(languages.votes(scan), self.shares)


def _says_nothing(words: Words) -> Flags:
    is_telling = ~words.is_stop & ~np.fromiter(map(str.isdigit, words.spellings), bool)
    is_prose = (words.fields <= Field.TEXT) | (words.fields == Field.BOILERPLATE)  # "Home | Acme"
    weights = is_prose * TELLING_PATH + (words.fields == Field.PATH)
    told = np.bincount(words.token_rows, weights * is_telling[words.tokens], words.counts.shape[0])
    return told < TELLING_PATH
