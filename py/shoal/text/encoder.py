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
from shoal.text.meaning import word_weights
from shoal.text.scan import Scan, scan_texts
from shoal.text.space import Embedded, Space, blank_out, meanings_of
from shoal.text.tokens import key_of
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
    ) -> tuple["Encoder", Words, Embedded]:
        vocabulary = Vocabulary(lexicon.dictionary, lexicon.languages)
        scan = scan_items(items, bodies, lexicon.junk_titles, lexicon.sites, vocabulary.knows)
        votes = lexicon.languages.votes(scan)
        boilerplate = Boilerplate(lexicon.junk_titles)
        scan = boilerplate.mark(scan, [item.feed for item in items])
        shares = language_shares(votes)
        languages = lexicon.languages.of_rows(votes, shares)
        spoken = spoken_languages(languages)
        space = Space(await lexicon.tables(spoken, fetch), lexicon.languages.stop_words(spoken))
        embedded = space.fit(scan, languages, len(shares))
        words = _indexed(vocabulary, scan, languages, embedded.vectors)
        return Encoder(lexicon, vocabulary, space, shares, boilerplate), words, embedded

    def read(self, items: Sequence[Item], bodies: Mapping[str, str]) -> tuple[Words, Embedded]:
        lexicon = self.lexicon
        scan = scan_items(items, bodies, lexicon.junk_titles, lexicon.sites, self.vocabulary.knows)
        languages = self._languages(scan)
        scan = self.boilerplate.mark(scan, [item.feed for item in items])
        embedded = self.space.embed(scan, languages)
        return _indexed(self.vocabulary, scan, languages, embedded.vectors), embedded

    def embed(self, texts: Sequence[str], language: int | None = None) -> Floats:
        return self.space.embed(*self._scanned(texts, language)).vectors

    def meanings(self, texts: Sequence[str], language: int | None = None) -> Floats:
        """By the word tables alone, so that a cosine means the same in any library."""
        return meanings_of(*self._scanned(texts, language), self.space.tables)

    def weights(self, words: Sequence[str], language: int) -> Floats:
        """How much each says of a topic. "Guitar" weighs 3, and "back" under a half."""
        tables = self.space.tables
        ordered = sorted(tables, key=lambda each: each != language)
        return word_weights(list(map(key_of, words)), [tables[each] for each in ordered])

    def _scanned(self, texts: Sequence[str], language: int | None) -> tuple[Scan, Ints]:
        scan = scan_texts(texts)
        return scan, self._languages(scan) if language is None else np.full(len(texts), language)

    def _languages(self, scan: Scan) -> Ints:
        languages = self.lexicon.languages
        return languages.of_rows(languages.votes(scan), self.shares)


def _indexed(vocabulary: Vocabulary, scan: Scan, languages: Ints, vectors: Floats) -> Words:
    """The items' own words. The vectors of those that say nothing are blanked out."""
    is_subject = scan.fields == Field.SUBJECT
    words = vocabulary.index(scan.where(~is_subject), languages)
    has_subject = np.bincount(scan.rows[is_subject], minlength=scan.height) > 0
    blank_out(vectors, _says_nothing(words) & ~has_subject)
    return words


def _says_nothing(words: Words) -> Flags:
    is_telling = ~words.is_stop & ~np.fromiter(map(str.isdigit, words.spellings), bool)
    is_prose = (words.fields <= Field.TEXT) | (words.fields == Field.BOILERPLATE)  # "Home | Acme"
    weights = is_prose * TELLING_PATH + (words.fields == Field.PATH)
    told = np.bincount(words.token_rows, weights * is_telling[words.tokens], words.counts.shape[0])
    return told < TELLING_PATH
