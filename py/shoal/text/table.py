"""A language's word table: a fitted vector for each word, such that a text's is their sum."""

import zlib
from collections.abc import Sequence
from itertools import repeat

import numpy as np
from msgspec import Struct, msgpack

from shoal.language.scripts import is_spaceless
from shoal.numerics.arrays import Floats, Ints, offsets_of
from shoal.numerics.sparse import Sparse
from shoal.text.tokens import flag_spaceless

CODES = 256  # in each part's codebook, so that a code is a byte
LONGEST_SPLIT = 40  # letters; anything longer is an identifier
# The shortest and the longest piece that an unknown word, or a run without spaces, is cut into.
PIECE = 3, 16
SPACELESS_PIECE = 1, 8


class PackedTable(Struct):
    """Product quantisation: each part of a row's direction is one of its codebook's entries."""

    words: str  # keys, parted by spaces, in order of row
    sharers: bytes  # uint16 for each row: how many words have it
    lengths: bytes  # float16 for each row
    codes: bytes  # uint8, rows by parts
    codebook: bytes  # float16, parts by CODES by the numbers in a part


class WordTable:
    def __init__(self, file: bytes) -> None:
        packed = msgpack.decode(zlib.decompress(file), type=PackedTable)
        self._lengths = np.frombuffer(packed.lengths, "<f2").astype(np.float32)
        self._codes = np.frombuffer(packed.codes, np.uint8).reshape(len(self._lengths), -1)
        entries = self._codes.shape[1] * CODES
        self._codebook = np.frombuffer(packed.codebook, "<f2").astype("f").reshape(entries, -1)
        self.width = self._codes.shape[1] * self._codebook.shape[1]
        rows = np.repeat(np.arange(len(self._lengths)), np.frombuffer(packed.sharers, "<u2"))
        self.rows: dict[str, int] = dict(zip(packed.words.split(), rows.tolist(), strict=True))

    def find(self, keys: Sequence[str]) -> Ints:
        """The row of each key, or -1."""
        return np.fromiter(map(self.rows.get, keys, repeat(-1)), np.intp)

    def vectors(self, rows: Ints) -> Floats:
        entries = self._codes[rows] + np.arange(0, len(self._codebook), CODES)
        vectors: Floats = self._codebook.take(entries, axis=0).reshape(len(rows), self.width)
        vectors *= self._lengths[rows, None]
        return vectors

    def pieced(self, keys: Sequence[str]) -> Floats:
        """Vectors for words that the table lacks, from the known words inside them."""
        pieces = pieces_of(keys, self.rows, len(self._lengths))
        is_used = pieces.column_lengths > 0
        return pieces.only_columns(is_used) @ self.vectors(np.flatnonzero(is_used))


def pieces_of(keys: Sequence[str], rows: dict[str, int], height: int) -> Sparse:
    """Keys by rows. A compound is one word, so its pieces share its weight; a run's do not."""
    cut = [_cut(key, rows) for key in keys]
    counts = np.array([len(pieces) for pieces in cut], np.intp)
    is_run = flag_spaceless(keys)
    weights = np.repeat(np.where(is_run, 1, np.maximum(counts, 1) ** -0.5), counts)
    columns = np.array([row for pieces in cut for row in pieces], np.intp)
    return Sparse(weights.astype(np.float32), columns, offsets_of(counts), (len(keys), height))


def _cut(key: str, rows: dict[str, int]) -> list[int]:
    """The longest known word at each place, from left to right."""
    if key in rows:
        return [rows[key]]
    is_run = is_spaceless(key)
    if not is_run and (len(key) > LONGEST_SPLIT or key.isdigit()):
        return []
    shortest, longest = SPACELESS_PIECE if is_run else PIECE
    pieces, start = [], 0
    while start <= len(key) - shortest:
        for end in range(min(len(key), start + longest), start + shortest - 1, -1):
            if key[start:end] in rows:
                pieces.append(rows[key[start:end]])
                start = end
                break
        else:
            start += 1
    return pieces
