"""Which items mention which names."""

from collections.abc import Collection, Sequence

import numpy as np

from shoal.groups.names.name import Stems
from shoal.groups.names.terms import OPENING
from shoal.language.scripts import is_spaceless
from shoal.numerics.arrays import Ints, offsets_of, spans
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Field, Words

PLAINLY, IN_PASSING = 1.0, 0.5
ANCHORS_AT_ONCE = 100_000
_PLAIN_FIELDS = Field.TITLE, Field.TEXT, Field.TAG, Field.FOLDER
_BY_FIELD = np.array([PLAINLY if f in _PLAIN_FIELDS else IN_PASSING for f in Field], np.float32)
_BY_FIELD[Field.JUNK] = 0


def mentions(words: Words, wordings: Sequence[Collection[Stems]]) -> Sparse:
    """Rows by names: how plainly a row has all the stems of a wording, close together."""
    known, is_stop = words.stem_ids, words.is_stop_stem.item
    said = [
        (name, _reach(stems), telling if telling[1:] else [known[stem] for stem in stems])
        for name, each in enumerate(wordings)
        for stems in each
        if known.keys() >= stems
        and (telling := [known[stem] for stem in stems if not is_stop(known[stem])])
    ]
    figures = [(name, reach, len(stems), sum(stems)) for name, reach, stems in said]
    names, reaches, lengths, sums = np.array(figures, np.int64).reshape(-1, 4).T
    stems = np.array([stem for *_, each in said for stem in sorted(each)], np.intp)
    shape = len(said), len(words.stems)
    uses = _uses(words, Sparse(np.ones(len(stems)), stems, offsets_of(lengths), shape), reaches)
    which, places = uses.rows, uses.indices

    # So many uses in a row are of all the stems if the stems' numbers add up.
    ends = np.arange(len(places)) + lengths[which]
    first = np.flatnonzero(ends <= uses.indptr[which + 1])
    which, ends = which[first], ends[first]
    totals = np.append(0, np.cumsum(words.stem_of[words.tokens[places]], dtype=np.int64))
    starts, lasts = places[first], places[ends - 1]
    is_whole = (totals[ends] - totals[first] == sums[which]) & (lasts - starts <= reaches[which])
    is_whole &= words.token_rows[starts] == words.token_rows[lasts]
    values = np.minimum(_BY_FIELD[words.fields[starts]], _BY_FIELD[words.fields[lasts]])
    found = np.flatnonzero(is_whole & (values > 0))
    rows, shape = words.token_rows[starts[found]], (len(words.offsets) - 1, len(wordings))
    return Sparse.from_entries(values[found], rows, names[which[found]], shape, np.maximum)


def _uses(words: Words, wordings: Sparse, reaches: Ints) -> Sparse:
    """Wordings by the places of their stems, within reach of the rarest.

    A common word is in thousands of wordings, so all its places for each would fill the memory.
    """
    places = np.flatnonzero((wordings.column_lengths > 0)[words.stem_of][words.tokens])
    is_early = places - words.offsets[words.token_rows[places]] < OPENING
    places = places[(words.fields[places] != Field.TEXT) | is_early]
    stems, count = words.stem_of[words.tokens[places]], len(places)
    by_stem = Sparse(np.ones(count), stems, np.arange(count + 1), (count, len(words.stems))).T
    rarest = wordings.with_data(1 / (1 + by_stem.lengths[wordings.indices])).largest(1)
    reaches = reaches * (wordings.lengths > 1)

    def uses_of(block: Ints) -> Sparse:
        anchors = by_stem[rarest.indices[block]]
        middles, reach = places[anchors.indices], reaches[block][anchors.rows]
        starts = np.searchsorted(places, middles - reach)
        widths = np.searchsorted(places, middles + reach, "right") - starts
        which, near = np.repeat(anchors.rows, widths), spans(starts, widths)
        used = np.flatnonzero(wordings[block].at(which, stems[near]))
        shape = len(block), len(words.tokens)
        return Sparse.from_entries(np.ones(len(used)), which[used], places[near[used]], shape)

    blocks = 1 + int(by_stem.lengths[rarest.indices].sum()) // ANCHORS_AT_ONCE
    return Sparse.vstack([*map(uses_of, np.array_split(np.arange(len(reaches)), blocks))])


def _reach(stems: Stems) -> int:
    """From the first word to the last. Other words may come between, but no other characters."""
    return len(stems) - 1 if all(map(is_spaceless, stems)) else 2 * len(stems) - 1
