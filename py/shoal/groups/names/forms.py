"""How well a run of words would read as a name: near 1 for a plain noun."""

import numpy as np

from shoal.groups.names.grams import MOST_WORDS, Grams
from shoal.groups.names.terms import Terms
from shoal.groups.names.word_lists import WordClass, WordLists
from shoal.numerics.arrays import Floats
from shoal.numerics.words import Field

# By WordClass: how well a word does alone, at the end of a phrase, and earlier in one.
ALONE = np.array([1, 1, 1, 0.55, 0.08, 0.02, 0.12, 0])
LAST = np.array([1, 1, 1, 0.5, 0.1, 0.1, 0.6, 0])
EARLIER = np.array([1, 1, 1, 0.8, 0.9, 0.3, 0.8, 0])
PLURAL_FIRST = 0.3  # "features Perl" is a piece of a sentence
SITE_NAME = (0.7, 0.95), (1, 0.1)  # its share of uses as a site's own, and what is left of its form
LINKING = 1  # for the "of" in "Game of Thrones"
NO_CAPITAL = 0.9  # lost by a word without one, in a language that gives every noun a capital


class Forms:
    def __init__(self, terms: Terms, lists: WordLists) -> None:
        self._terms = terms
        self._as_first = np.interp(terms.site_shares, *SITE_NAME)
        self._is_linking = terms.among(lists.linking_words)
        is_capitalising = terms.in_rows_with(terms.among(lists.noun_capitalising))
        self._is_no_noun = is_capitalising & terms.is_lower & (terms.fields <= Field.TEXT)

    def of(self, grams: Grams) -> Floats:
        terms, length = self._terms, grams.length
        first, last = (terms.tokens[grams.examples + step] for step in (0, length - 1))
        form: Floats = self._as_first[first] * (ALONE if length == 1 else LAST)[terms.classes[last]]
        form *= 1 - NO_CAPITAL * grams.share(self._is_no_noun, length - 1)
        form *= np.interp(grams.share(terms.fields == Field.BOILERPLATE), *SITE_NAME)
        if length > 1:
            form *= self._opening(grams)
        if length == MOST_WORDS:
            middle = grams.examples + 1
            form *= (
                EARLIER[terms.classes[terms.tokens[middle]]] + LINKING * self._is_linking[middle]
            )
        return form

    def _opening(self, grams: Grams) -> Floats:
        """For a phrase's first word, which in "New York" is part of a name and no adjective."""
        terms = self._terms
        first = terms.tokens[grams.examples]
        lower, every = grams.share(terms.case_tells & terms.is_lower), grams.share(terms.case_tells)
        words = map(terms.lowered.__getitem__, first.tolist())
        is_plural = np.array([word[-1] == "s" != word[-2:-1] for word in words], bool)
        is_plural &= terms.classes[first] != WordClass.NAME
        common = EARLIER[terms.classes[first]] * np.where(is_plural, PLURAL_FIRST, 1)
        return np.where(2 * lower < every, 1, common)
