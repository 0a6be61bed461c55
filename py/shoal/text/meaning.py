"""Texts as sums of their words' rows in the word tables, which all share one space."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from shoal.numerics.arrays import Flags, Floats, Ints, looked_up, numbering, unit_rows
from shoal.numerics.sparse import Sparse
from shoal.text.languages import ENGLISH
from shoal.text.scan import Scan
from shoal.text.table import WordTable
from shoal.text.tokens import flag_spaceless

UNKNOWN_WORD = 1.5  # as a rare name weighs


def table_vectors(
    scan: Scan, field_weights: Floats, languages: Ints, tables: Mapping[int, WordTable]
) -> tuple[Floats, Floats, Floats]:
    """Each row's direction, the weight of its words that the tables know, and that of them all."""
    vectors = np.zeros((scan.height, tables[ENGLISH].width), np.float32)
    known, total = np.zeros((2, scan.height))
    for language in np.flatnonzero(np.bincount(languages)).tolist():
        own = tables.get(language, tables[ENGLISH])
        keys, counts = word_counts(scan, field_weights, languages == language)
        word_vectors, is_known = _look_up(keys, [own, *(t for t in tables.values() if t != own)])
        vectors += counts.with_data(np.sqrt(counts.data)) @ word_vectors
        is_word = ~np.fromiter(map(str.isdigit, keys), bool)
        known += np.bincount(counts.rows, counts.data * is_known[counts.indices], scan.height)
        total += np.bincount(counts.rows, counts.data * is_word[counts.indices], scan.height)
    return unit_rows(vectors), known, total


def word_weights(keys: list[str], tables: Sequence[WordTable]) -> Floats:
    """How much each word says of a topic: the length of its row."""
    vectors, is_known = _look_up(keys, tables)
    return np.where(is_known, np.linalg.norm(vectors, axis=1), UNKNOWN_WORD)


def word_counts(scan: Scan, field_weights: Floats, rows: Flags) -> tuple[list[str], Sparse]:
    """The words of the flagged rows, where a run of characters without spaces is one word."""
    scan = scan if rows.all() else scan.where(rows[scan.rows])
    numbers = numbering()
    columns = looked_up(scan.keys, numbers)[scan.tokens]
    places = np.flatnonzero(scan.is_spaceless)
    characters = [scan.keys[token] for token in scan.tokens[places].tolist()]
    starts = np.flatnonzero(~scan.continues_run[places])
    bounds = [*starts.tolist(), len(places)]
    runs = ("".join(characters[start:end]) for start, end in pairwise(bounds))
    columns[places[starts]] = [numbers[run] for run in runs]
    keep = ~scan.continues_run
    weights, shape = field_weights[scan.fields[keep]], (scan.height, len(numbers))
    return list(numbers), Sparse.from_entries(weights, scan.rows[keep], columns[keep], shape)


def _look_up(keys: list[str], tables: Sequence[WordTable]) -> tuple[Floats, Flags]:
    """Each key's vector from the first table that has it, else from its pieces in the first."""
    vectors = np.zeros((len(keys), tables[0].width), np.float32)
    missing = np.arange(len(keys))
    for table in tables:
        rows = table.find([keys[n] for n in missing.tolist()])
        vectors[missing[rows >= 0]] = table.vectors(rows[rows >= 0])
        missing = missing[rows < 0]
    is_known = np.ones(len(keys), bool)
    if unknown := [keys[n] for n in missing.tolist()]:
        vectors[missing] = pieced = tables[0].pieced(unknown)
        is_known[missing] = flag_spaceless(unknown) & pieced.any(axis=1)
    return vectors, is_known
