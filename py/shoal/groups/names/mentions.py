"""Which items mention which names."""

from collections.abc import Collection, Sequence

import numpy as np

from shoal.groups.names.name import Stems
from shoal.groups.names.terms import OPENING
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Field, Words

PLAINLY, IN_PASSING = 1.0, 0.5
_PLAIN_FIELDS = Field.TITLE, Field.TEXT, Field.TAG, Field.FOLDER
_PASSING_FIELDS = Field.HOST, Field.PATH, Field.AUTHOR
_BY_FIELD = np.array(
    [PLAINLY * (f in _PLAIN_FIELDS) + IN_PASSING * (f in _PASSING_FIELDS) for f in Field], "f"
)


def mentions(words: Words, wordings: Sequence[Collection[Stems]]) -> Sparse:
    """Rows by names: how plainly a row has every stem of one of a name's wordings."""
    known = words.stem_ids
    is_stop = words.is_stop_stem.item
    said = [
        (name, telling)
        for name, each in enumerate(wordings)
        for stems in each
        if known.keys() >= stems
        and (telling := [known[stem] for stem in stems if not is_stop(known[stem])])
    ]
    names = np.array([name for name, _ in said], np.intp)
    lengths = np.array([len(stems) for _, stems in said], np.intp)
    stems = np.array([stem for _, each in said for stem in each], np.intp)
    owners, height = np.repeat(np.arange(len(said)), lengths), len(words.offsets) - 1
    by_stem = Sparse.from_entries(np.ones(len(stems)), stems, owners, (len(words.stems), len(said)))

    places = np.flatnonzero((by_stem.lengths > 0)[words.stem_of][words.tokens])
    rows, fields = words.token_rows[places], words.fields[places]
    is_read = (fields != Field.TEXT) | (places - words.offsets[rows] < OPENING)
    values, used = _BY_FIELD[fields] * is_read, words.stem_of[words.tokens[places]]
    held = Sparse.from_entries(values, rows, used, (height, len(words.stems)), np.maximum)
    is_pair = (by_stem.lengths > 0) & (np.bincount(words.stem_of, minlength=len(words.stems)) == 0)
    if is_pair.any():  # of characters, which is no token
        pairs = words.counts.where(is_pair[words.counts.indices])
        held = Sparse.joined([held, pairs.with_data(np.sign(pairs.data))])
    held = held.where(held.data > 0)

    hits = by_stem[held.indices]
    # Each stem adds 1 and a little, so that the sum tells both how many there are and how plain.
    parts = 1 + (held.data[hits.rows] < PLAINLY) / np.float32(64)
    sums = Sparse.from_entries(parts, held.rows[hits.rows], hits.indices, (height, len(said)))
    whole = sums.where(sums.data >= lengths[sums.indices])
    values = np.where(whole.data == lengths[whole.indices], PLAINLY, IN_PASSING)
    shape = height, len(wordings)
    return Sparse.from_entries(values, whole.rows, names[whole.indices], shape, np.maximum)
