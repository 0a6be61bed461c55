"""The frequency dictionary: English words with their stems and how common they are."""

import zlib
from collections.abc import Iterable
from functools import cached_property


class Dictionary:
    """It lets idf work from the first item, tells words from debris, and saves stemming."""

    def __init__(self, packed: bytes) -> None:
        """Lines of word, stem and texts that hold the stem, after one with the number of texts."""
        cells = zlib.decompress(packed).decode().split()
        self.texts = int(cells[0])
        words, stems = cells[1::3], cells[2::3]
        self.stems = dict(zip(words, stems, strict=True))
        self._counts = stems, cells[3::3]

    def frequencies(self, stems: Iterable[str]) -> list[float]:
        """For each stem the share of texts that hold it; 0 if it is unknown."""
        holders, texts = self._holders, self.texts
        return [int(holders[stem]) / texts if stem in holders else 0 for stem in stems]

    @cached_property
    def _holders(self) -> dict[str, str]:
        return dict(zip(*self._counts, strict=True))
