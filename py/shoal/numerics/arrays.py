"""Array types, and the dense operations that everything else is built from."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

MOST_STEPS = 2**30  # in WebAssembly, numpy counts the steps of one einsum in 32 bits
PAIRS = 1024  # of rows that are gathered at a time
ROUNDED_LENGTH = 170  # of a row in integers: with the rounding, its square must stay under 2**15
_QUARTERS = 2 ** np.arange(0, 64, 16, dtype=np.int64)


def unit_rows(vectors: Floats, *, in_place: bool = False) -> Floats:
    """Each row at length 1. A row of zeros stays one."""
    lengths = np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)
    scaled: Floats = np.divide(vectors, lengths[:, None], out=vectors if in_place else None)
    return scaled


def dots(left: NDArray[Any], right: NDArray[Any]) -> Floats:
    """`left @ right.T`, in the form that is fastest where numpy has no BLAS."""
    left, right = np.ascontiguousarray(left), np.ascontiguousarray(right)
    products: Floats = np.empty((len(left), len(right)), np.result_type(left, right))
    step = max(MOST_STEPS // max(right.size, 1), 1)
    for start in range(0, len(left), step):
        rows = slice(start, start + step)
        np.einsum("ik,jk->ij", left[rows], right, out=products[rows])
    return products


def rough_dots(left: Floats, right: Floats) -> Floats:
    """`dots` of unit rows of up to 400 numbers, to about two decimals, and three times as fast.

    numpy multiplies one pair of numbers at a time in WebAssembly. So four rows of `right` are
    rounded into the quarters of 64-bit integers, and each multiplication does for all four.
    """
    padded = np.zeros((len(right) + -len(right) % 4, right.shape[1]), np.int64)
    padded[: len(right)] = np.rint(right * ROUNDED_LENGTH)
    fours = np.einsum("jfk,f->jk", padded.reshape(-1, 4, right.shape[1]), _QUARTERS)
    products = dots(np.rint(left * ROUNDED_LENGTH).astype(np.int64), fours).view(np.int16)
    scaled: Floats = products[:, : len(right)] * np.float32(ROUNDED_LENGTH**-2)
    return scaled


def offsets_of(lengths: Ints | Flags) -> Ints:
    """Where each of some consecutive runs starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.intp)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def spans(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, end to end."""
    offsets = offsets_of(lengths)
    positions: Ints = np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])
    return positions


def renumber(labels: Ints) -> Ints:
    """The same partition, numbered from 0 without gaps."""
    numbers: Ints = (np.cumsum(np.bincount(labels) > 0) - 1)[labels]
    return numbers


def members_of(labels: Ints, count: int = 0) -> list[Ints]:
    """The positions that hold each label, for at least `count` labels."""
    ends = np.cumsum(np.bincount(labels, minlength=count))
    return list(np.split(np.argsort(labels, kind="stable"), ends)[:-1])


def sample_rows(count: int, most: int, seed: int = 0) -> Ints:
    """All of `range(count)` if that is at most `most`, else so many of them, in order."""
    return np.sort(np.argsort(noise(count, seed))[:most])


def noise(count: int, seed: int = 0) -> Floats:
    """Repeatable uniform numbers in [0, 1), by SplitMix64: numpy.random is slow to import."""
    state = (np.arange(1, count + 1, dtype=np.uint64) + np.uint64(seed << 32)) * np.uint64(
        0x9E3779B97F4A7C15
    )
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        state = (state ^ (state >> np.uint64(shift))) * np.uint64(factor)
    return (state >> np.uint64(11)) / 2.0**53


def numbering(first: Iterable[str] = ()) -> defaultdict[str, int]:
    """A table that gives each new key the next number."""
    numbers = itertools.count()
    return defaultdict(numbers.__next__, zip(first, numbers, strict=False))


def numbered(keys: Iterable[str]) -> Ints:
    """For each key a number from 0, the same for equal keys."""
    return looked_up(keys, numbering()).astype(np.intp, copy=False)


def looked_up(keys: Iterable[str], numbers: Mapping[str, int]) -> Ints:
    """In WebAssembly a list and a count are twice as fast as `fromiter` over a `map`."""
    found = [numbers[key] for key in keys]
    return np.fromiter(found, np.int32, len(found))


def pair_dots(vectors: Floats, left: Ints, right: Ints, others: Floats | None = None) -> Floats:
    """The dot product of each pair of rows, a block at a time so that it stays in the cache.

    The right one is a row of `others`, if they are given.
    """
    products, others = np.empty(len(left), vectors.dtype), vectors if others is None else others
    for start in range(0, len(left), PAIRS):
        part = slice(start, start + PAIRS)
        sides = vectors.take(left[part], axis=0), others.take(right[part], axis=0)
        np.einsum("ij,ij->i", *sides, out=products[part])
    return products
