"""Many texts cut into tokens at once."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress, pairwise

import numpy as np

from shoal.language.scripts import SPACELESS
from shoal.numerics.arrays import Flags, Floats, Ints, looked_up, numbering, spans
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Field
from shoal.text.tokens import WORD, flag_spaceless, key_of

BATCH = 1 << 19  # characters cut at a time, which bounds the memory

_NEXT_TEXT, _NEXT_CHUNK = "\0", "\1"
# A word or a mark; or else, as an empty match of the group, what ends a phrase.
_TOKEN = re.compile(
    rf"(?: (?<![{SPACELESS}] ))?([{_NEXT_CHUNK}{_NEXT_TEXT}]|{WORD})"
    rf"|[^\w \-‐‑]|- |(?<=[{SPACELESS}])[ _-]|[_-](?=[{SPACELESS}])"
)
_BREAK_ID, _NEXT_TEXT_ID, _NEXT_CHUNK_ID, _FIRST_WORD_ID = range(4)

Passage = tuple[int, Field, str]  # a text, with its row and its field


@dataclass(frozen=True, eq=False)
class Scan:
    """Like `Words`, but with spellings of its own and nothing that depends on a library."""

    height: int
    rows: Ints
    tokens: Ints
    fields: Ints
    joined: Flags
    spellings: list[str]
    keys: list[str]  # for each spelling
    is_character: Flags  # for each spelling, whether it is of a script without spaces

    def where(self, keep: Flags) -> "Scan":
        """Only the flagged tokens, and the spellings that they use."""
        if keep.all():
            return self
        is_used = np.bincount(self.tokens[keep], minlength=len(self.keys)) > 0
        used = is_used.tolist()
        return replace(
            self,
            rows=self.rows[keep],
            tokens=(np.cumsum(is_used, dtype=np.int32) - 1)[self.tokens[keep]],
            fields=self.fields[keep],
            joined=(self.joined & np.roll(keep, 1))[keep],
            spellings=list(compress(self.spellings, used)),
            keys=list(compress(self.keys, used)),
            is_character=self.is_character[is_used],
        )

    def only_rows(self, rows: Ints) -> "Scan":
        """These rows, which must be in order, numbered from 0."""
        places = np.full(self.height, -1, np.int32)
        places[rows] = np.arange(len(rows))
        renumbered = replace(self, height=len(rows), rows=places[self.rows])
        return renumbered.where(renumbered.rows >= 0)

    @cached_property
    def is_spaceless(self) -> Flags:
        """For each token, whether it is a character of a script without spaces."""
        return self.is_character[self.tokens]

    @cached_property
    def continues_run(self) -> Flags:
        """For each token, whether it is such a character right after another."""
        if not self.is_character.any():
            return self.is_spaceless
        return self.joined & self.is_spaceless & np.roll(self.is_spaceless, 1)

    @cached_property
    def terms(self) -> list[str]:
        """The keys, and then each pair of adjacent characters in scripts without spaces."""
        first, second = np.divmod(self._pairs[1], max(1, len(self.keys)))
        pairs = zip(first.tolist(), second.tolist(), strict=True)
        return self.keys + [self.keys[a] + self.keys[b] for a, b in pairs]

    def bag(self, weights: Floats, columns: Ints, width: int) -> Sparse:
        """The tokens' weights summed by row, in the column given for each term; -1 for none."""
        seconds, _, pair_numbers = self._pairs
        places = columns[np.concatenate([self.tokens, len(self.keys) + pair_numbers])]
        rows = np.concatenate([self.rows, self.rows[seconds]])
        weights = np.concatenate([weights, weights[seconds]])
        keep = (places >= 0) & (weights > 0)
        return Sparse.from_entries(weights[keep], rows[keep], places[keep], (self.height, width))

    @cached_property
    def _pairs(self) -> tuple[Ints, Ints, Ints]:
        """Where each pair ends, the distinct pairs as codes, and which of them each is."""
        seconds = np.flatnonzero(self.continues_run)
        codes = self.tokens[seconds - 1].astype(np.int64) * len(self.keys) + self.tokens[seconds]
        return seconds, *np.unique(codes, return_inverse=True)


def scan_passages(passages: Sequence[Passage], height: int) -> Scan:
    """The passages must be in order of row."""
    rows, fields, texts = zip(*passages, strict=True) if passages else ((), (), ())
    numbers = numbering(["", _NEXT_TEXT, _NEXT_CHUNK])
    stream = _cut(texts, numbers)
    is_word = stream >= _FIRST_WORD_ID
    passage = np.cumsum(stream == _NEXT_TEXT_ID, dtype=np.int32)[is_word]
    spellings = list(numbers)[_FIRST_WORD_ID:]
    keys = list(map(key_of, spellings))
    return Scan(
        height,
        np.array(rows, np.int32)[passage],
        stream[is_word] - _FIRST_WORD_ID,
        np.array(fields, np.uint8)[passage],
        np.roll(is_word, 1)[is_word],
        spellings,
        keys,
        flag_spaceless(keys),
    )


def scan_texts(texts: Sequence[str]) -> Scan:
    """A row for each text, read as a title."""
    return scan_passages([(row, Field.TITLE, text) for row, text in enumerate(texts)], len(texts))


@lru_cache(maxsize=16)
def scan_query(*texts: str) -> Scan:
    """As `scan_texts`, for the few words that one search asks about many times."""
    return scan_texts(texts)


def words_in(text: str) -> list[str]:
    return list(filter(None, _TOKEN.findall(text)))


def _cut(texts: Sequence[str], numbers: defaultdict[str, int]) -> Ints:
    """The tokens' numbers. Splitting at spaces is quick, so the pattern sees each chunk once."""
    chunks = numbering()
    order = np.concatenate([looked_up(text.split(" "), chunks) for text in _batches(texts)])
    found = _TOKEN.findall(f" {_NEXT_CHUNK}".join([*chunks, ""]))
    tokens = looked_up(found, numbers)
    ends = np.flatnonzero(tokens == _NEXT_CHUNK_ID)
    starts = np.append(0, ends[:-1] + 1)
    return tokens[spans(starts[order], (ends - starts)[order])]


def _batches(texts: Sequence[str]) -> Iterator[str]:
    """The texts, each followed by the mark that ends it."""
    batch_numbers = np.cumsum(np.fromiter(map(len, texts), np.int64)) // BATCH
    starts = (np.flatnonzero(np.diff(batch_numbers)) + 1).tolist()
    for start, end in pairwise([0, *starts, len(texts)]):
        plain = [t.replace(_NEXT_TEXT, " ") if _NEXT_TEXT in t else t for t in texts[start:end]]
        yield _cleaned(f" {_NEXT_TEXT} ".join([*plain, ""]))


def _cleaned(text: str) -> str:
    text = text.replace("\xad", "").replace("\xa0", " ").replace(_NEXT_CHUNK, " ")
    return unicodedata.normalize("NFC", text)
