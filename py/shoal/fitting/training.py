"""The training text: its words, and the lines that teach the most."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
import snowballstemmer
import wordfreq
from scipy.sparse import csr_array

from shoal.numerics.sparse import Sparse
from shoal.text.scan import scan_texts, words_in
from shoal.text.table import pieces_of
from shoal.text.tokens import key_of

COMMON_WORDS = 60_000  # of English at large, which the table has even if the text does not
LONGEST_LINE = 22  # words
RARITY = 0.35  # a line is worth the sum of its words' line counts to the minus this


class TrainingText:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.holders = Counter(key for line in lines for key in _keys(line))
        common = map(key_of, wordfreq.top_n_list("en", COMMON_WORDS))
        words = {key for key, count in self.holders.items() if count >= 2}
        words.update(key for key in common if not re.search(r"\d", key))
        self.words = sorted(
            key for key in words if key.isascii() and words_in(key) == [key] and key.islower()
        )
        self.rows = {word: row for row, word in enumerate(self.words)}

    def richest_lines(self, count: int) -> list[str]:
        """Those with the most rare words for their length, cut short: for the slow teacher."""

        def worth(line: str) -> float:
            counts = sorted(self.holders[key] for key in _keys(line) if key[:1].isalpha())
            tokens = len(line) / 4.5 + 4
            return float(sum(count**-RARITY for count in counts if count >= 2) / tokens)

        return sorted(dict.fromkeys(map(_shortened, self.lines)), key=worth, reverse=True)[:count]

    def counts(self, lines: Sequence[str]) -> csr_array:
        """Lines by words, weighted as the page weighs them."""
        scan = scan_texts(lines)
        keys, columns = np.unique(np.array(scan.terms, object), return_inverse=True)
        bag = scan.bag(np.ones(len(scan.tokens)), columns, len(keys))
        return as_csr(bag).sqrt() @ as_csr(pieces_of(keys.tolist(), self.rows, len(self.words)))

    def dictionary(self) -> bytes:
        """The file that `Dictionary` reads."""
        stem_word = snowballstemmer.stemmer("english").stemWord
        stems = {word: stem_word(word) if word.isalpha() else word for word in self.words}
        holders = Counter(
            stem for line in self.lines for stem in {stems.get(key) for key in _keys(line)}
        )
        entries = (f"{word} {stem} {max(1, holders[stem])}" for word, stem in stems.items())
        return zlib.compress("\n".join([str(len(self.lines)), *entries]).encode(), 9)


def _keys(line: str) -> set[str]:
    return set(map(key_of, words_in(line)))


def _shortened(line: str) -> str:
    """Without the words of the address that only repeat the title."""
    seen: set[str] = set()
    kept = []
    for word in line.split():
        if word not in seen:
            kept.append(word)
        if len(word) > 3 or not word.islower():
            seen.update(re.findall("[a-z]+", word.lower()))
    return " ".join(kept[:LONGEST_LINE])


def as_csr(matrix: Sparse) -> csr_array:
    return csr_array((matrix.data, matrix.indices, matrix.indptr), matrix.shape)
