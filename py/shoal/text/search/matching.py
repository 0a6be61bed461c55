"""Which items hold a word or a phrase."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from shoal.model.items import Item
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.words import Field, Words
from shoal.protocol.analysis import Phrase
from shoal.text.scan import scan_query
from shoal.text.tokens import key_of

TITLE_BONUS = 1.0  # a word in a title or a tag counts this much more than once
_SYMBOLS = re.compile(r"(?:[^\w\s]|_)+")
_SUFFIXED = re.compile(r"(.+)\.(js|net)")


class Matcher:
    """Looks through the arrays as they are: one pass over them is quicker than keeping an index."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.height = words.counts.shape[0]
        self.lengths: Ints = np.diff(words.offsets)
        self._stems: Ints = words.stem_of[words.tokens]
        headed = np.flatnonzero((words.fields == Field.TITLE) | (words.fields == Field.TAG))
        self._headed_stems, self._headed_rows = self._stems[headed], words.token_rows[headed]

    def frequencies(self, stems: Sequence[int]) -> Floats:
        """How often each item has any of these stems."""
        counts = self.words.counts
        found = np.flatnonzero(among(counts.indices, stems))
        headed = self._headed_rows[among(self._headed_stems, stems)]
        bonus = TITLE_BONUS * np.bincount(headed, minlength=self.height)
        return np.bincount(counts.rows[found], counts.data[found], self.height) + bonus

    def with_stems(self, stems: Sequence[str]) -> Flags:
        """The items that have words of these stems in a row."""
        known = [self.words.stem_ids.get(stem, -1) for stem in stems]
        return self._in_a_row(self._stems, [[stem] for stem in known])

    def with_phrase(self, text: str) -> Flags:
        """The items that have these very words in a row, whatever their case and accents."""
        scan = scan_query(text)
        steps = [self.spellings_by_key.get(scan.keys[token], []) for token in scan.tokens]
        return self._in_a_row(self.words.tokens, steps)

    def spellings_of(self, text: str) -> Phrase:
        """How the library writes each word of a phrase."""
        scan, spellings = scan_query(text), self.words.spellings
        return tuple(
            tuple(spellings[n] for n in self.spellings_by_key.get(scan.keys[token], []))
            for token in scan.tokens
        )

    def namesakes(self, key: str) -> list[int]:
        """The spellings that name the same thing: "Node.js" for "node" and for "nodejs"."""
        joined = self.spellings_by_key.get(key.replace(".", ""), []) if "." in key else []
        return self._suffixed.get(key, []) + joined * bool(_SUFFIXED.fullmatch(key))

    def completions(self, start: str) -> list[int]:
        """The stems of the words that start so."""
        start = key_of(start)
        found = [ids[0] for key, ids in self.spellings_by_key.items() if key.startswith(start)]
        return sorted(set(self.words.stem_of[found].tolist()))

    def uses(self, spellings: Sequence[int]) -> Ints:
        """How often each item has any of these spellings."""
        rows = self.words.token_rows[among(self.words.tokens, spellings)]
        return np.bincount(rows, minlength=self.height)

    def _in_a_row(self, stream: Ints, steps: Sequence[Sequence[int]]) -> Flags:
        rows, fields = self.words.token_rows, self.words.fields
        starts = np.flatnonzero(among(stream[: max(len(stream) - len(steps) + 1, 0)], steps[0]))
        for step, allowed in enumerate(steps[1:], 1):
            at = starts + step
            is_added = np.maximum(fields[at], fields[at - 1]) == Field.BOILERPLATE
            is_near = (rows[at] == rows[starts]) & (is_added | (fields[at] == fields[at - 1]))
            starts = starts[is_near & np.isin(stream[at], allowed)]
        return np.bincount(rows[starts], minlength=self.height) > 0

    @cached_property
    def _suffixed(self) -> dict[str, list[int]]:
        found: defaultdict[str, list[int]] = defaultdict(list)
        for key, spellings in self.spellings_by_key.items():
            if "." in key and (parts := _SUFFIXED.fullmatch(key)):
                found[parts[1]] += spellings
                found[parts[1] + parts[2]] += spellings
        return dict(found)

    @cached_property
    def spellings_by_key(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, key in enumerate(map(key_of, self.words.spellings)):
            found[key].append(number)
        return dict(found)


def among(values: Ints, sought: Sequence[int]) -> Flags:
    """Left to itself, numpy builds a table even for one number, which is five times slower."""
    return np.isin(values, np.array(sought, values.dtype), kind="sort" if len(sought) < 8 else None)


def with_letters(items: Sequence[Item], text: str, symbols: Mapping[str, str]) -> Flags:
    """The items that hold this string: for symbols and parts of addresses.

    `symbols` holds `symbols_in` each document's body, by its item's id.
    """
    sought = text.lower()
    texts = (
        " ".join((i.title, i.text, i.note, i.url or "", *i.tags, symbols.get(i.id, "")))
        for i in items
    )
    return np.fromiter((sought in text.lower() for text in texts), bool)


def symbols_in(text: str) -> str:
    """Its distinct runs of characters that are no part of any word."""
    return " ".join(set(_SYMBOLS.findall(text)))
