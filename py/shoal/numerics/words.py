"""Tokenised texts as arrays, which every worker package can take."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, offsets_of, spans
from shoal.numerics.sparse import Sparse


class Field(IntEnum):
    """The part of an item that a token comes from."""

    TITLE = 0
    TEXT = 1  # the description or the whole body, and the person's note
    TAG = 2
    FOLDER = 3
    HOST = 4
    PATH = 5
    AUTHOR = 6
    JUNK = 7  # a title that says nothing of the item, such as "404 Not Found"
    BOILERPLATE = 8  # what a site or feed adds to all its items; and addresses in a text
    SUBJECT = 9  # what its site is known to be about; it counts in vectors, and is not indexed


@dataclass(frozen=True, eq=False)
class Words:
    """A row for each item. Spellings and stems may include some that no item holds any more."""

    offsets: Ints  # row r holds tokens[offsets[r] : offsets[r + 1]], in reading order
    tokens: Ints  # indices into `spellings`; Chinese and Japanese have one for each character
    fields: Ints  # for each token, its Field
    joined: Flags  # for each token, whether only a space or hyphen parts it from the one before
    counts: Sparse  # rows by stems, over all fields; with stop words, and pairs of characters
    languages: Ints  # for each row, a place in the file of stop words

    spellings: list[str]  # as written
    stem_of: Ints  # for each spelling
    is_stop: Flags  # for each spelling: an ordinary or a web stop word

    stems: list[str]  # folded for case and accents
    stem_ids: dict[str, int]
    is_stop_stem: Flags  # for each stem, whether only stop words have it
    general_frequency: Floats  # for each stem, the share of English link titles that hold it

    @cached_property
    def token_rows(self) -> Ints:
        """The row of each token."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def take(self, rows: Ints) -> "Words":
        """These rows only, with the same spellings and stems."""
        lengths = self.offsets[rows + 1] - self.offsets[rows]
        taken = spans(self.offsets[rows], lengths)
        return replace(
            self,
            offsets=offsets_of(lengths),
            tokens=self.tokens[taken],
            fields=self.fields[taken],
            joined=self.joined[taken],
            counts=self.counts[rows],
            languages=self.languages[rows],
        )

    def after(self, earlier: "Words") -> "Words":
        """The earlier rows and then these, whose spellings and stems must extend theirs."""
        return replace(
            self,
            offsets=np.concatenate([earlier.offsets[:-1], self.offsets + earlier.offsets[-1]]),
            tokens=np.concatenate([earlier.tokens, self.tokens]),
            fields=np.concatenate([earlier.fields, self.fields]),
            joined=np.concatenate([earlier.joined, self.joined]),
            counts=Sparse.vstack([earlier.counts, self.counts]),
            languages=np.concatenate([earlier.languages, self.languages]),
        )
