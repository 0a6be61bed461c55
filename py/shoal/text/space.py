"""The space in which a library's texts are vectors: the word tables' beside the library's own."""

from collections.abc import Mapping, Set
from typing import NamedTuple

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, offsets_of, sample_rows, unit_rows
from shoal.numerics.kmeans import means_by_label
from shoal.numerics.words import Field
from shoal.text.languages import ENGLISH
from shoal.text.latent import FITTED_ROWS, LatentSpace
from shoal.text.meaning import table_vectors
from shoal.text.scan import Scan
from shoal.text.table import WordTable

# Folders and tags are weighed apart, as evidence; authors and junk say nothing of the topic.
WEIGHTS = {
    Field.TITLE: 1.0,
    Field.TEXT: 1.0,
    Field.HOST: 0.6,
    Field.PATH: 0.4,
    Field.BOILERPLATE: 0.1,
    Field.SUBJECT: 1.5,
}
COMPANY = 0.7  # the weight of the company that a text's words keep, beside their meaning
LATENT_SHARE = 0.2  # of a vector's square, where the tables know the words
COVERAGE = 0.4, 0.75  # the shares of known words between which the tables go from useless to good
# What a small library teaches about its words is mostly chance. The weights of company and of
# latent places above hold from this many texts on, and fall with fewer, down to this share.
TRUSTED_ROWS, LEAST_TRUST = 1000, 0.15
USUAL_WORDS = 5  # a text's coverage is judged as if it had so many more of the library's usual
# Imagined texts at zero in each language's mean, so that a few on one topic keep what they share.
CENTRING_DOUBT = 10
# Of a long text, its opening is read and as much again in passages spread over the rest.
OPENING, PASSAGE = 200, 20
BLOCK = 15_000  # texts embedded at a time, which bounds the memory

FIELD_WEIGHTS = np.array([WEIGHTS.get(field, 0) for field in Field], np.float32)


class Embedded(NamedTuple):
    """Unit rows, one for each text."""

    vectors: Floats  # in the library's own terms
    meanings: Floats  # by the word tables alone, and so the same in any library; or zeros


class Centring:
    """Takes out what a language's texts have in common, and brings lengths to 1 on average."""

    def __init__(self, vectors: Floats, languages: Ints, language_count: int) -> None:
        self._means = means_by_label(vectors, languages, language_count, CENTRING_DOUBT)
        squares = np.vdot(vectors, vectors) - np.vdot(vectors, self._means[languages])
        self._scale = float((len(vectors) + 1) / (squares + 0.01)) ** 0.5

    def __call__(self, vectors: Floats, languages: Ints) -> Floats:
        centred = vectors - self._means[languages]
        centred *= (self._scale * vectors.any(axis=1, keepdims=True)).astype(np.float32)
        return centred


class Space:
    """The last number of a vector is 1 for a text that says nothing, and otherwise 0."""

    def __init__(self, tables: Mapping[int, WordTable], stop_words: Set[str]) -> None:
        self.tables = tables
        self._stop_words = stop_words

    def fit(self, scan: Scan, languages: Ints, language_count: int) -> Embedded:
        """Learn the library's own axes and means, and give its vectors. This comes first."""
        if scan.height > BLOCK:
            rows = sample_rows(scan.height, FITTED_ROWS)
            self.fit(scan.only_rows(rows), languages[rows], language_count)
            return self.embed(scan, languages)
        scan = _excerpts(scan)
        sums, known, total = table_vectors(scan, FIELD_WEIGHTS, languages, self.tables)
        self._trust = float(np.clip(scan.height / TRUSTED_ROWS, LEAST_TRUST, 1))
        self._coverage = known.sum() / max(total.sum(), 1)
        self._centre_meanings = Centring(sums, languages, language_count)
        meanings, weights = (
            unit_rows(self._centre_meanings(sums, languages)),
            self._own_weights(scan),
        )
        self._latent = LatentSpace()
        own = self._latent.fit(scan, weights, meanings, languages)
        self._width = sum(part.shape[1] for part in own) + 1
        self._centre_own = [Centring(part, languages, language_count) for part in own]
        return Embedded(
            self._joined(meanings, own, self._table_shares(known, total), languages), sums
        )

    def embed(self, scan: Scan, languages: Ints) -> Embedded:
        if scan.height > BLOCK:
            vectors = np.empty((scan.height, self._width), np.float32)
            sums = np.empty((scan.height, self.tables[ENGLISH].width), np.float32)
            for rows in np.array_split(np.arange(scan.height), -(-scan.height // BLOCK)):
                vectors[rows], sums[rows] = self.embed(scan.only_rows(rows), languages[rows])
            return Embedded(vectors, sums)
        scan = _excerpts(scan)
        sums, known, total = table_vectors(scan, FIELD_WEIGHTS, languages, self.tables)
        meanings = unit_rows(self._centre_meanings(sums, languages))
        own = self._latent.embed(scan, self._own_weights(scan))
        return Embedded(
            self._joined(meanings, own, self._table_shares(known, total), languages), sums
        )

    def _own_weights(self, scan: Scan) -> Floats:
        """Shared stop words would make groups by phrasing."""
        is_stop = np.array([key in self._stop_words for key in scan.keys], bool)
        return np.where(is_stop[scan.tokens], 0, FIELD_WEIGHTS[scan.fields])

    def _table_shares(self, known: Floats, total: Floats) -> Floats:
        coverage = (known + USUAL_WORDS * self._coverage) / (total + USUAL_WORDS)
        shares = 0.01, 1 - LATENT_SHARE * self._trust
        return np.array(np.interp(coverage, COVERAGE, shares), np.float32)[:, None]

    def _joined(
        self, meanings: Floats, own: list[Floats], shares: Floats, languages: Ints
    ) -> Floats:
        company, places = (
            centre(part, languages) for centre, part in zip(self._centre_own, own, strict=True)
        )
        meanings = unit_rows(meanings + COMPANY * self._trust * company, in_place=True)
        vectors = np.hstack([meanings * shares**0.5, places * (1 - shares) ** 0.5, 0 * shares])
        blank_out(vectors, np.einsum("ij,ij->i", vectors, vectors) == 0)
        return unit_rows(vectors, in_place=True)


def meanings_of(scan: Scan, languages: Ints, tables: Mapping[int, WordTable]) -> Floats:
    """As in `Embedded`. They need nothing that was fitted."""
    return table_vectors(_excerpts(scan), FIELD_WEIGHTS, languages, tables)[0]


def blank_out(vectors: Floats, rows: Flags) -> None:
    vectors[rows] = 0
    vectors[rows, -1] = 1


def _excerpts(scan: Scan) -> Scan:
    """The tokens that count. A long text is cut down, or long texts would all be alike."""
    is_text = scan.fields == Field.TEXT
    lengths = np.bincount(scan.rows[is_text], minlength=scan.height)
    places = np.cumsum(is_text) - 1 - offsets_of(lengths)[scan.rows]
    strides = np.maximum(lengths // OPENING, 1)[scan.rows]
    is_read = ~is_text | (places < OPENING) | (places // PASSAGE % strides == 0)
    return scan.where(is_read & (FIELD_WEIGHTS[scan.fields] > 0))
