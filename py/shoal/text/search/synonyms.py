"""The library's words that mean what a query's word does, by the word tables."""

from collections.abc import Collection, Sequence

import numpy as np

from shoal.numerics.arrays import Floats, Ints, dots, unit_rows
from shoal.text.table import WordTable

LEAST_COSINE = 0.77  # "car" and "automobile" are above it, "car" and "driving" below
MOST_SYNONYMS = 8


class Synonyms:
    def __init__(self, tables: Collection[WordTable], keys: Sequence[str]) -> None:
        """The keys are those of the library's words."""
        self._keys = keys
        self._tables: list[tuple[WordTable, Ints, Floats]] = []
        for table in tables:
            rows = table.find(keys)
            known = np.flatnonzero(rows >= 0)
            self._tables.append(
                (table, known, unit_rows(table.vectors(rows[known]), in_place=True))
            )

    def knows(self, key: str) -> bool:
        return any(key in table.rows for table, _, _ in self._tables)

    def of(self, key: str) -> list[str]:
        """Within the first language that has the word."""
        for table, known, vectors in self._tables:
            if key in table.rows:
                cosines = dots(unit_rows(table.vectors(table.find([key]))), vectors)[0]
                near = np.flatnonzero(cosines >= LEAST_COSINE)
                nearest = known[near[np.argsort(-cosines[near])[:MOST_SYNONYMS]]]
                return [self._keys[number] for number in nearest.tolist()]
        return []
