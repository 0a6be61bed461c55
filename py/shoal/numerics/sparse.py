"""A matrix of compressed sparse rows, with the names of SciPy's `csr_array`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, members_of, offsets_of, spans

GATHERED = 1 << 17  # numbers that a product gathers at a time: they should stay in the cache
MOST_TERMS, PARTS = 1 << 18, 8  # a sparse product with more terms is made in parts, to save memory
PADDING = 1.5  # a product pads rows to powers of this, to treat those of like length together


@dataclass(frozen=True, eq=False)
class Sparse:
    data: Floats
    indices: Ints  # the column of each value
    indptr: Ints  # where each row starts
    shape: tuple[int, int]

    @staticmethod
    def from_entries(
        data: Floats, rows: Ints, columns: Ints, shape: tuple[int, int], join: np.ufunc = np.add
    ) -> "Sparse":
        """Values that share a place are summed, or otherwise joined."""
        places = rows.astype(np.int64) * shape[1] + columns
        order = np.argsort(places, kind="stable")
        places, is_first = places[order], np.ones(len(order), bool)
        np.not_equal(places[1:], places[:-1], out=is_first[1:])
        if join is np.add:  # which is several times faster so
            sums = np.bincount(np.cumsum(is_first) - 1, data[order]).astype(np.float32)
        else:
            sums = join.reduceat(data[order], np.flatnonzero(is_first)).astype(np.float32)
        first = order[is_first]
        indptr = offsets_of(np.bincount(rows[first], minlength=shape[0]))
        return Sparse(sums, columns[first].astype(np.int32), indptr, shape)

    @staticmethod
    def vstack(blocks: Sequence["Sparse"]) -> "Sparse":
        """The blocks' rows, as wide as the widest."""
        lengths = np.concatenate([block.lengths for block in blocks])
        return Sparse(
            np.concatenate([block.data for block in blocks]),
            np.concatenate([block.indices for block in blocks]),
            offsets_of(lengths),
            (len(lengths), max(block.shape[1] for block in blocks)),
        )

    @staticmethod
    def joined(matrices: Sequence["Sparse"], join: np.ufunc = np.add) -> "Sparse":
        """The sum of some matrices of one shape, or another joining of their values."""
        parts = zip(*((each.data, each.rows, each.indices) for each in matrices), strict=True)
        data, rows, columns = map(np.concatenate, parts)
        return Sparse.from_entries(data, rows, columns, matrices[0].shape, join)

    @staticmethod
    def of_sets(sets: Sequence[Ints], width: int) -> "Sparse":
        """A row for each set, with a 1 in each of its columns."""
        columns = np.concatenate([np.arange(0), *sets])
        indptr = offsets_of(np.array([len(each) for each in sets], np.intp))
        return Sparse(np.ones(len(columns), np.float32), columns, indptr, (len(sets), width))

    @cached_property
    def lengths(self) -> Ints:
        """How many values each row holds."""
        return self.indptr[1:] - self.indptr[:-1]

    @cached_property
    def rows(self) -> Ints:
        """The row of each value."""
        return np.repeat(np.arange(self.shape[0]), self.lengths)

    @cached_property
    def column_lengths(self) -> Ints:
        """How many values each column holds: a term's document frequency."""
        return np.bincount(self.indices, minlength=self.shape[1])

    @cached_property
    def T(self) -> "Sparse":  # noqa: N802
        # numpy sorts 16-bit keys by radix, several times faster.
        keys = self.indices.astype(np.uint16) if self.shape[1] <= 1 << 16 else self.indices
        order = np.argsort(keys, kind="stable")
        indptr = offsets_of(self.column_lengths)
        return Sparse(self.data[order], self.rows[order], indptr, (self.shape[1], self.shape[0]))

    def __getitem__(self, rows: Ints) -> "Sparse":
        lengths = self.lengths[rows]
        taken = spans(self.indptr[rows], lengths)
        shape = len(rows), self.shape[1]
        return Sparse(self.data[taken], self.indices[taken], offsets_of(lengths), shape)

    def __matmul__(self, dense: Floats) -> Floats:
        dense = np.ascontiguousarray(dense, np.float32)
        product = np.zeros((self.shape[0], dense.shape[1]), np.float32)
        for rows, columns, values in self._padded:
            step = max(1, GATHERED // max(1, columns.shape[1] * dense.shape[1]))
            for start in range(0, len(rows), step):
                part = slice(start, start + step)
                gathered = dense.take(columns[part], axis=0)
                product[rows[part]] = np.einsum("rl,rld->rd", values[part], gathered)
        return product

    def times(self, other: "Sparse", join: np.ufunc = np.add) -> "Sparse":
        """The product with another sparse matrix."""
        if self.shape[0] > 1 and other.lengths[self.indices].sum() > MOST_TERMS:
            parts = np.array_split(np.arange(self.shape[0]), min(PARTS, self.shape[0]))
            return Sparse.vstack([self[rows].times(other, join) for rows in parts])
        taken, shape = other[self.indices], (self.shape[0], other.shape[1])
        data = taken.data * self.data[taken.rows]
        return Sparse.from_entries(data, self.rows[taken.rows], taken.indices, shape, join)

    def at(self, rows: Ints, columns: Ints) -> Floats:
        """The value at each place, or 0, as for a column of -1. A row's columns must ascend."""
        wanted, places = rows.astype(np.int64) * self.shape[1] + columns, self._places
        found = np.searchsorted(places, wanted)
        values: Floats = np.append(self.data, np.float32(0))[found] * (places[found] == wanted)
        values *= columns >= 0
        return values

    @cached_property
    def _places(self) -> Ints:
        places = self.rows.astype(np.int64) * self.shape[1] + self.indices
        return np.append(places, np.iinfo(np.int64).max)

    def with_data(self, data: Floats) -> "Sparse":
        return replace(self, data=data.astype(np.float32, copy=False))

    def where(self, keep: Flags) -> "Sparse":
        """Only the values that are flagged."""
        return Sparse(
            self.data[keep], self.indices[keep], offsets_of(keep)[self.indptr], self.shape
        )

    def only_columns(self, keep: Flags) -> "Sparse":
        """The flagged columns, closed up."""
        kept = self.where(keep[self.indices])
        shape = self.shape[0], int(keep.sum())
        return Sparse(kept.data, (np.cumsum(keep) - 1)[kept.indices], kept.indptr, shape)

    def merge_columns(self, targets: Ints, width: int, join: np.ufunc = np.add) -> "Sparse":
        """Each column added into its target; a target of -1 drops it."""
        columns = targets[self.indices]
        keep = columns >= 0
        shape = self.shape[0], width
        return Sparse.from_entries(self.data[keep], self.rows[keep], columns[keep], shape, join)

    def unit_rows(self) -> "Sparse":
        lengths = np.sqrt(np.bincount(self.rows, self.data**2, self.shape[0]))
        return self.with_data(self.data / np.maximum(lengths, 1e-9)[self.rows])

    def toarray(self) -> Floats:
        dense = np.zeros(self.shape, np.float32)
        dense[self.rows, self.indices] = self.data
        return dense

    @cached_property
    def _padded(self) -> list[tuple[Ints, Ints, Floats]]:
        """Blocks of rows of like length: the rows, and their columns and values as rectangles."""
        filled = np.flatnonzero(self.lengths)
        sizes = (np.log(self.lengths[filled]) / np.log(PADDING)).astype(np.uint8)
        blocks: list[tuple[Ints, Ints, Floats]] = []
        for rows in (filled[alike] for alike in members_of(sizes) if len(alike)):
            lengths = self.lengths[rows, None]
            steps = np.arange(lengths.max())
            places = self.indptr[rows, None] + np.minimum(steps, lengths - 1)
            blocks.append((rows, self.indices[places], self.data[places] * (steps < lengths)))
        return blocks

    def largest(self, count: int) -> "Sparse":
        """Only each row's largest values."""
        long = np.flatnonzero(self.lengths[self.rows] > count)
        order = long[np.lexsort((-self.data[long], self.rows[long]))]
        keep = np.ones(len(self.data), bool)
        keep[order] = long - self.indptr[self.rows[long]] < count
        return self.where(keep)

    def rectangles(self) -> tuple[Ints, Floats]:
        """Each row's columns and values, padded on the left with zeros to the longest row's."""
        width = int(self.lengths.max(initial=0))
        columns = np.zeros((self.shape[0], width), np.intp)
        values = np.zeros(columns.shape, np.float32)
        places = self.rows, np.arange(len(self.data)) - self.indptr[self.rows + 1]
        columns[places], values[places] = self.indices, self.data
        return columns, values
