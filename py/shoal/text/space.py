"""The space in which a library's texts are vectors: the word tables' beside the library's own."""

from collections.abc import Mapping

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, offsets_of, unit_rows
from shoal.numerics.kmeans import means_by_label
from shoal.numerics.words import Field
from shoal.text.latent import LatentSpace
from shoal.text.meaning import table_vectors
from shoal.text.scan import Scan
from shoal.text.table import WordTable

# Folders and tags are weighed apart, as evidence; authors and junk say nothing of the topic.
WEIGHTS = {Field.TITLE: 1.0, Field.TEXT: 1.0, Field.HOST: 1.0, Field.PATH: 1.0}
TABLE_SHARE = 0.75  # of a vector's square, where the tables know the words; the rest is latent
COVERAGE = 0.4, 0.75  # the shares of known words between which the tables go from useless to that
USUAL_WORDS = 5  # a text's coverage is judged as if it had so many more of the library's usual
# Imagined texts at zero in each language's mean, so that a few on one topic keep what they share.
CENTRING_DOUBT = 10
# Of a long text, its opening is read and as much again in passages spread over the rest.
OPENING, PASSAGE = 200, 20

_FIELD_WEIGHTS = np.array([WEIGHTS.get(field, 0) for field in Field], np.float32)


class Space:
    """The last number of a vector is 1 for a text that says nothing, and otherwise 0."""

    def __init__(self, tables: Mapping[int, WordTable], language_count: int) -> None:
        self.tables = tables
        self._language_count = language_count

    def fit(self, scan: Scan, languages: Ints) -> Floats:
        """Learn the library's own axes and means, and give its vectors. This comes first."""
        scan = _excerpts(scan)
        self._latent = LatentSpace(scan, _FIELD_WEIGHTS[scan.fields])
        parts, known, total = self._parts(scan, languages)
        self._coverage = known.sum() / max(total.sum(), 1)
        self._means = [
            means_by_label(part, languages, self._language_count, CENTRING_DOUBT) for part in parts
        ]
        return self._joined(parts, known, total, languages)

    def embed(self, scan: Scan, languages: Ints) -> Floats:
        return self._joined(*self._parts(_excerpts(scan), languages), languages)

    def _parts(self, scan: Scan, languages: Ints) -> tuple[list[Floats], Floats, Floats]:
        meaning, known, total = table_vectors(scan, _FIELD_WEIGHTS, languages, self.tables)
        latent = self._latent.embed(scan, _FIELD_WEIGHTS[scan.fields])
        return [unit_rows(meaning), unit_rows(latent)], known, total

    def _joined(self, parts: list[Floats], known: Floats, total: Floats, languages: Ints) -> Floats:
        coverage = (known + USUAL_WORDS * self._coverage) / (total + USUAL_WORDS)
        share = np.interp(coverage, COVERAGE, (0.01, TABLE_SHARE)).astype(np.float32)
        weighted = [
            unit_rows(part - means[languages]) * (np.sqrt(weight) * part.any(axis=1))[:, None]
            for part, means, weight in zip(parts, self._means, (share, 1 - share), strict=True)
        ]
        vectors = np.hstack([*weighted, np.zeros((len(share), 1), np.float32)])
        blank_out(vectors, np.count_nonzero(vectors, axis=1) == 0)
        return unit_rows(vectors)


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
    return scan.where(is_read & (_FIELD_WEIGHTS[scan.fields] > 0))
