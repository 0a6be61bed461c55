"""The words of some items as a name uses them: without case, singular and plural as one."""

from collections.abc import Collection
from enum import IntEnum

import numpy as np

from shoal.groups.names.boilerplate import boilerplate
from shoal.groups.names.lexicon import Lexicon, WordClass
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.words import Field, Words

SMALL_TEXT = 1500  # tokens, up to which even what occurs once is worth a look
OPENING = 160  # tokens read of a long text, which says what it is about early on
# How much a word in each field says of its item's topic. A site's name says little.
FIELD_WEIGHTS = {Field.TITLE: 1, Field.TEXT: 0.7, Field.TAG: 0.7, Field.PATH: 0.5}
BOILERPLATE_WEIGHT = 0.1
SPARING = 0.3  # share of a text's words in lower case, above which it is not a headline
LEAST_CAPITALS, NAME_SHARE = 3, 0.45  # of a word's telling uses, for it to be a name


class Script(IntEnum):
    SPACED = 0
    HAN = 1
    KATAKANA = 2
    HIRAGANA = 3
    THAI = 4


class Terms:
    """A stream of tokens, and a table of the spellings that it uses."""

    def __init__(self, words: Words, lexicon: Lexicon, banned: Collection[str]) -> None:
        self.height = len(words.offsets) - 1
        by_field = np.array([FIELD_WEIGHTS.get(field, 0) for field in Field], np.float32)
        weights = by_field[words.fields] * np.where(boilerplate(words), BOILERPLATE_WEIGHT, 1)
        place = np.arange(len(weights)) - words.offsets[words.token_rows]
        kept = (weights > 0) & ((place < OPENING) | (words.fields != Field.TEXT))
        stems = words.stem_of[words.tokens]
        self.is_small = len(stems) <= SMALL_TEXT
        if not self.is_small:
            kept &= words.counts.column_lengths[stems] > 1
        is_used = np.bincount(words.tokens[kept], minlength=1) > 0
        used = np.flatnonzero(is_used)

        self.spellings = [words.spellings[n] for n in used.tolist()]
        self.lowered = [spelling.lower() for spelling in self.spellings]
        self.stems: Ints = words.stem_of[used]
        self.is_stop: Flags = words.is_stop[used]
        self.scripts: Ints = np.fromiter(map(script_of, self.spellings), np.uint8)
        self.classes: Ints = np.fromiter(map(lexicon.class_of, self.lowered), np.uint8)
        banned_stems = [words.stem_ids[stem] for stem in banned if stem in words.stem_ids]
        self.classes[self.is_stop | np.isin(self.stems, banned_stems)] = WordClass.UNFIT
        hosts, prose = (
            np.bincount(stems[where], minlength=len(words.stems))[self.stems]
            for where in (words.fields == Field.HOST, (weights > 0.5) & kept)
        )
        self.site_shares: Floats = hosts / np.maximum(hosts + prose, 1)  # of each word's uses
        first: dict[tuple[int, str], int] = {}
        keys = zip(self.stems.tolist(), map(without_plural, self.lowered), strict=True)
        self.term_of: Ints = np.fromiter(map(first.setdefault, keys, range(len(used))), np.intp)

        self.tokens: Ints = (np.cumsum(is_used) - 1)[words.tokens[kept]]
        self.rows: Ints = words.token_rows[kept]
        self.fields: Ints = words.fields[kept]
        self.weights: Floats = weights[kept]
        scripts = self.scripts[self.tokens]
        self.joined: Flags = (words.joined & np.roll(kept, 1))[kept] & (
            scripts == np.roll(scripts, 1)
        )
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


def without_plural(word: str) -> str:
    """The same for a word's singular, plural and possessive, though not itself a word."""
    return word.rstrip("'’seiy")


def script_of(spelling: str) -> int:
    first = spelling[0]
    if first < "\u0e00" or len(spelling) > 1:
        return Script.SPACED
    if first < "\u0e80":
        return Script.THAI
    if "\u3040" <= first < "\u3100":
        return Script.HIRAGANA if first < "\u30a0" else Script.KATAKANA
    return Script.HAN if first == "々" or "\u3400" <= first < "\ua000" else Script.SPACED
