"""The words and phrases of some items that could be names."""

from dataclasses import dataclass

import numpy as np

from shoal.groups.names.forms import Forms
from shoal.groups.names.grams import cut_short, find_grams
from shoal.groups.names.spaceless import spaceless_forms
from shoal.groups.names.terms import Script, Terms
from shoal.groups.names.word_lists import WordLists
from shoal.numerics.arrays import Floats, Ints
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Field

CUT_SHORT = 0.2  # what is left of the form of a phrase that is only the start or end of another


@dataclass(frozen=True, eq=False)
class Phrases:
    uses: Sparse  # phrases by the tokens at which they start
    lengths: Ints
    forms: Floats  # how well each reads as a name, near 1 for a plain noun


def find_phrases(terms: Terms, lists: WordLists) -> Phrases:
    ladder, spaced_forms = find_grams(terms), Forms(terms, lists)
    starts: list[Ints] = [np.arange(0)]
    ids, lengths, total = starts.copy(), starts.copy(), 0
    forms: list[Floats] = [np.zeros(0)]
    for grams in ladder:
        is_cut = np.zeros(len(grams.counts), bool)
        for longer in ladder[grams.length : grams.length + 2]:  # "Game", of "Game of Thrones"
            is_cut |= cut_short(terms, grams, longer)
        form = spaced_forms.of(grams)
        is_spaced = terms.scripts[terms.tokens[grams.examples]] == Script.SPACED
        if not is_spaced.all():
            form = np.where(is_spaced, form, spaceless_forms(terms, grams, lists, is_cut))
        form *= np.where(is_cut, CUT_SHORT, 1) * (grams.share(terms.fields != Field.PATH) > 0)
        is_fit = form > 0
        is_used = is_fit[grams.ids]
        starts.append(grams.starts[is_used])
        ids.append(total + (np.cumsum(is_fit) - 1)[grams.ids[is_used]])
        lengths.append(np.full(is_fit.sum(), grams.length))
        forms.append(form[is_fit])
        total += int(is_fit.sum())
    at = np.concatenate(starts)
    shape = total, len(terms.tokens)
    uses = Sparse.from_entries(terms.weights[at], np.concatenate(ids), at, shape)
    return Phrases(uses, np.concatenate(lengths), np.concatenate(forms))
