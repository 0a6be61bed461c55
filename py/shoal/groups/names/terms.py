"""The words of some items as a name uses them: without case, singular and plural as one."""

from collections.abc import Collection
from enum import IntEnum

import numpy as np

from shoal.groups.names.boilerplate import boilerplate
from shoal.groups.names.lexicon import Lexicon, WordClass
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.words import Field, Words

OPENING = 160  # tokens read of a long text, which says what it is about early on
# How much a word in each field says of its item's topic. A site's name says little.
FIELD_WEIGHTS = {Field.TITLE: 1, Field.TEXT: 0.7, Field.TAG: 1, Field.FOLDER: 1, Field.PATH: 0.5}
BOILERPLATE_WEIGHT = 0.1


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
        first: dict[tuple[int, str], int] = {}
        keys = zip(self.stems.tolist(), [w.rstrip("'’seiy") for w in self.lowered], strict=True)
        self.term_of: Ints = np.fromiter(map(first.setdefault, keys, range(len(used))), np.intp)

        self.tokens: Ints = (np.cumsum(is_used) - 1)[words.tokens[kept]]
        self.rows: Ints = words.token_rows[kept]
        self.fields: Ints = words.fields[kept]
        self.weights: Floats = weights[kept]
        scripts = self.scripts[self.tokens]
        self.joined: Flags = words.joined[kept] & (scripts == np.roll(scripts, 1))

    def among(self, words: Collection[str]) -> Flags:
        """For each token, whether it is one of these."""
        return np.fromiter(map(words.__contains__, self.lowered), bool)[self.tokens]

    def in_rows_with(self, flags: Flags) -> Flags:
        """For each token, whether its row has a flagged one."""
        return (np.bincount(self.rows[flags], minlength=self.height) > 0)[self.rows]

    def text(self, start: int, length: int) -> list[str]:
        return [self.lowered[n] for n in self.tokens[start : start + length].tolist()]


def script_of(spelling: str) -> int:
    first = spelling[0]
    if first < "\u0e00" or len(spelling) > 1:
        return Script.SPACED
    if first < "\u0e80":
        return Script.THAI
    if "\u3040" <= first < "\u3100":
        return Script.HIRAGANA if first < "\u30a0" else Script.KATAKANA
    return Script.HAN if first == "々" or "\u3400" <= first < "\ua000" else Script.SPACED
