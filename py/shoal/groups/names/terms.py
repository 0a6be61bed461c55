"""The words of some items as a name uses them: without case, singular and plural as one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import IntEnum
from operator import methodcaller

import numpy as np

from shoal.groups.names.word_lists import WordClass, WordLists
from shoal.language.scripts import HAN, HIRAGANA, KATAKANA, THAI
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.words import Field, Words

SMALL_TEXT = 1500  # tokens, up to which even what occurs once is worth a look
LARGE_TEXT = 50_000
OPENING = 80  # tokens read of a long text, which says what it is about early on
# How much a word in each field says of its item's topic. A site's name says little.
FIELD_WEIGHTS = {
    Field.TITLE: 1,
    Field.TEXT: 0.7,
    Field.TAG: 0.7,
    Field.PATH: 0.5,
    Field.BOILERPLATE: 0.1,
}
SPARING = 0.3  # share of a text's words in lower case, above which it is not a headline
LEAST_CAPITALS, NAME_SHARE = 3, 0.45  # of a word's telling uses, for it to be a name

# The same for a word's singular, plural and possessive, though not itself a word.
without_plural = methodcaller("rstrip", "'’seiy")


class Script(IntEnum):
    SPACED = 0
    HAN = 1
    KATAKANA = 2
    HIRAGANA = 3
    THAI = 4


_SCRIPTS = re.compile(f"([{HAN}])|([{KATAKANA}])|([{HIRAGANA}])|([{THAI}])")  # in that order


class Terms:
    """A stream of tokens, and a table of the spellings that it uses."""

    def __init__(self, words: Words, lists: WordLists, banned: Collection[str]) -> None:
        words = _openings(words)
        self.height = len(words.offsets) - 1
        # The more text there is, the more often a word or a phrase must occur to count.
        self.least_uses = 1 + (len(words.tokens) > SMALL_TEXT) + (len(words.tokens) > LARGE_TEXT)
        weights = _weights(words, self.least_uses)
        kept = np.flatnonzero(weights)
        is_used = np.bincount(words.tokens[kept], minlength=1) > 0
        used = np.flatnonzero(is_used)

        # By spelling.
        self.spellings = list(map(words.spellings.__getitem__, used.tolist()))
        self.lowered = list(map(str.lower, self.spellings))
        self.stems: Ints = words.stem_of[used]
        self.is_stop: Flags = words.is_stop[used]
        self.scripts = scripts_of(self.spellings)
        self.site_shares: Floats = _site_shares(words, weights)[self.stems]
        self.classes: Ints = np.array(lists.classes_of(self.lowered), np.uint8)
        banned_stems = [words.stem_ids[stem] for stem in banned if stem in words.stem_ids]
        self.classes[self.is_stop | np.isin(self.stems, banned_stems)] = WordClass.UNFIT
        first: dict[tuple[int, str], int] = {}
        keys = zip(self.stems.tolist(), map(without_plural, self.lowered), strict=True)
        self.term_of: Ints = np.fromiter(map(first.setdefault, keys, range(len(used))), np.intp)

        # By token.
        self.tokens: Ints = (np.cumsum(is_used) - 1)[words.tokens[kept]]
        self.rows: Ints = words.token_rows[kept]
        self.fields: Ints = words.fields[kept]
        self.weights: Floats = weights[kept]
        scripts = self.scripts[self.tokens]
        follows = (np.diff(kept, prepend=-2) == 1) & (scripts == np.roll(scripts, 1))
        self.joined: Flags = words.joined[kept] & follows
        self.is_lower: Flags = np.fromiter(map(str.islower, self.spellings), bool)[self.tokens]
        self.is_title: Flags = np.fromiter(map(str.istitle, self.spellings), bool)[self.tokens]
        self.case_tells = self._where_case_tells()
        self.is_proper = self._proper_names()
        is_doubted = np.isin(self.classes, (WordClass.NOUN_OR_VERB, WordClass.OTHER))
        self.classes[self.is_proper & is_doubted] = WordClass.NAME

    def among(self, words: Collection[str]) -> Flags:
        """For each token, whether it is one of these."""
        return np.fromiter(map(words.__contains__, self.lowered), bool)[self.tokens]

    def in_rows_with(self, flags: Flags) -> Flags:
        """For each token, whether its row has a flagged one."""
        return (np.bincount(self.rows[flags], minlength=self.height) > 0)[self.rows]

    def _where_case_tells(self) -> Flags:
        """A capital means something only in mid-sentence, in a text that is sparing with them."""
        texts = 2 * self.rows + (self.fields != Field.TITLE)
        counted = (self.fields <= Field.TEXT) & self.joined & ~self.is_stop[self.tokens]
        lower, every = np.bincount(texts, counted & self.is_lower), np.bincount(texts, counted)
        tells: Flags = counted & (lower > SPARING * every)[texts]
        return tells

    def _proper_names(self) -> Flags:
        """By spelling. To the dictionary "Excel" is a verb, but the items' capitals know better."""
        terms, size = self.term_of[self.tokens[self.case_tells]], len(self.spellings)
        capitals = np.bincount(terms, ~self.is_lower[self.case_tells], size)[self.term_of]
        least = np.where(self.classes == WordClass.NAME, 0, LEAST_CAPITALS)
        uses = np.bincount(terms, minlength=size)[self.term_of]
        is_proper: Flags = capitals >= np.maximum(least, NAME_SHARE * uses)
        is_proper &= self.scripts == Script.SPACED
        return is_proper

    def text(self, start: int, length: int) -> list[str]:
        return [self.lowered[n] for n in self.tokens[start : start + length].tolist()]


def scripts_of(spellings: Sequence[str]) -> Ints:
    scripts = np.zeros(len(spellings), np.uint8)
    characters = np.flatnonzero(np.fromiter(map(len, spellings), np.intp) == 1)
    scripts[characters] = [_script(spellings[number]) for number in characters.tolist()]
    return scripts


def _script(character: str) -> int:
    found = _SCRIPTS.match(character)
    return Script(found.lastindex or 0) if found else Script.SPACED


def _openings(words: Words) -> Words:
    places = np.arange(len(words.tokens)) - words.offsets[words.token_rows]
    kept = np.flatnonzero((places < OPENING) | (words.fields != Field.TEXT))
    return replace(
        words,
        offsets=np.searchsorted(kept, words.offsets),
        tokens=words.tokens[kept],
        fields=words.fields[kept],
        joined=words.joined[kept],
    )


def _weights(words: Words, least: int) -> Floats:
    """How much each token says, or 0 if too few items have it."""
    by_field = np.array([FIELD_WEIGHTS.get(field, 0) for field in Field], np.float32)
    weights = by_field[words.fields]
    weights[(words.counts.column_lengths < least)[words.stem_of][words.tokens]] = 0
    return weights


def _site_shares(words: Words, weights: Floats) -> Floats:
    """For each stem, the share of its uses that are as the name of a site, or what it adds."""
    is_sites = (words.fields == Field.HOST) | (words.fields == Field.BOILERPLATE)
    hosts, prose = (
        np.bincount(words.stem_of[words.tokens[where]], minlength=len(words.stems))
        for where in (is_sites, weights > FIELD_WEIGHTS[Field.PATH])
    )
    shares: Floats = hosts / np.maximum(hosts + prose, 1)
    return shares
