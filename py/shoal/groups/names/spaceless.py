"""Which runs of Chinese, Japanese or Thai characters are words, and how good a name each is."""

import numpy as np

from shoal.groups.names.forms import ALONE, EARLIER, LAST
from shoal.groups.names.grams import Grams
from shoal.groups.names.terms import Script, Terms
from shoal.groups.names.word_lists import WordClass, WordLists
from shoal.numerics.arrays import Flags, Floats

LONGEST_HAN = 6  # characters
ONE_CHARACTER = 0.2
UNLISTED_WORD = 0.5  # characters that keep together, though no dictionary has them


def spaceless_forms(terms: Terms, grams: Grams, lists: WordLists, is_cut: Flags) -> Floats:
    """Japanese words show by a change of script, and Chinese ones are looked up."""
    scripts, length = terms.scripts[terms.tokens], grams.length
    stands_alone = ~terms.joined & ~np.append(terms.joined[length:], [False] * length)
    script = scripts[grams.examples]
    is_japanese = terms.in_rows_with(np.isin(scripts, (Script.HIRAGANA, Script.KATAKANA)))
    by_script = is_japanese[grams.examples] | (script == Script.THAI)
    form = np.sqrt(grams.share(stands_alone)) * (by_script & (script != Script.HIRAGANA))
    if length == 1:
        return np.where(script == Script.HAN, ONE_CHARACTER * form, 0)
    ends_well = terms.classes[terms.tokens[grams.examples + length - 1]] != WordClass.UNFIT
    for n in np.flatnonzero((script == Script.HAN) & ends_well & (length <= LONGEST_HAN)).tolist():
        word = "".join(terms.text(grams.examples[n], length))
        if (known := lists.classes.get(word)) is not None:
            form[n] = max(ALONE[known], form[n] * (known < WordClass.VAGUE))
        elif not by_script[n] and grams.counts[n] > 1 and not is_cut[n]:
            edges = (max(grams.examples[n] - 1, 0), grams.examples[n] + length - 1)
            splits_a_word = any("".join(terms.text(at, 2)) in lists.classes for at in edges)
            form[n] = 0 if splits_a_word else _compound_form(word, lists)
    return np.asarray(form)


def _compound_form(word: str, lists: WordLists) -> float:
    """Two listed words make a phrase. One listed word and a stray character make nothing."""
    parts = [(word[:n], word[n:]) for n in range(1, len(word))]
    for first, last in parts:
        if first in lists.classes and last in lists.classes:
            return float(EARLIER[lists.classes[first]] * LAST[lists.classes[last]])
    is_stray = any(len(part) > 1 and part in lists.classes for pair in parts for part in pair)
    return 0 if is_stray or len(word) > 3 else UNLISTED_WORD
