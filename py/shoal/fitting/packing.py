"""Writing a word table, at a byte for every few numbers."""

import zlib
from collections.abc import Mapping

import numpy as np
from msgspec import msgpack

from shoal.numerics.arrays import Floats, Ints, sample_rows, unit_rows
from shoal.numerics.kmeans import sums_by_label
from shoal.text.table import CODES, PackedTable

PARTS = 32  # bytes in a row
FITTED_ROWS = 30_000
ROUNDS = 12
LENGTH_MASK = 0xFFE0  # of a float16: five bits of a length are plenty, and the zeros compress


def pack_table(rows: Mapping[str, int], vectors: Floats) -> bytes:
    """`rows` gives each word's row in the vectors, whose columns must be alike in spread."""
    codebooks, codes = zip(*map(_quantise, np.hsplit(unit_rows(vectors), PARTS)), strict=True)
    lengths = np.linalg.norm(vectors, axis=1).astype("<f2").view("<u2") & LENGTH_MASK
    packed = PackedTable(
        words=" ".join(sorted(rows, key=lambda word: (rows[word], word))),
        sharers=np.bincount(list(rows.values()), minlength=len(vectors)).astype("<u2").tobytes(),
        lengths=lengths.tobytes(),
        codes=np.column_stack(codes).astype(np.uint8).tobytes(),
        codebook=np.array(codebooks, "<f2").tobytes(),
    )
    return zlib.compress(msgpack.encode(packed), 9)


def _quantise(points: Floats) -> tuple[Floats, Ints]:
    """A codebook by Lloyd's algorithm, and each point's code."""
    some = points[sample_rows(len(points), FITTED_ROWS)]
    codebook = some[np.resize(sample_rows(len(some), CODES, seed=1), CODES)]
    for _ in range(ROUNDS):
        codes = _nearest(some, codebook)
        sizes = np.bincount(codes, minlength=CODES)
        used = sizes > 0
        codebook[used] = sums_by_label(some, codes, CODES)[used] / sizes[used, None]
    return codebook, _nearest(points, codebook)


def _nearest(points: Floats, codebook: Floats) -> Ints:
    codes: Ints = (points @ codebook.T - (codebook**2).sum(axis=1) / 2).argmax(axis=1)
    return codes
