"""How a name is written: as the items write it in the middle of a sentence."""

import re
from collections import Counter, defaultdict

import numpy as np

from shoal.groups.names.lexicon import WordClass
from shoal.groups.names.terms import Script, Terms
from shoal.numerics.arrays import Ints
from shoal.numerics.words import Field

USES_READ = 40
PLURAL_VOTE = 2.5  # a folder holds "Recipes", even if most of its titles say "recipe"
ODD_CASE_VOTE = 3  # nobody types "jQuery" or "NASA" by accident
FAINT_VOTE = 0.02  # for a capital that starts a sentence, or lower case in an address


class Speller:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        is_lower = np.fromiter(map(str.islower, terms.spellings), bool)[terms.tokens]
        is_title = np.fromiter(map(str.istitle, terms.spellings), bool)[terms.tokens]
        in_prose = terms.fields <= Field.TEXT
        # A capital means something only in a text that leaves other words without one.
        texts = 2 * terms.rows + (terms.fields != Field.TITLE)
        counted = in_prose & terms.joined & ~terms.is_stop[terms.tokens]
        lower = np.bincount(texts, counted & is_lower)
        is_careful = (lower > 0.25 * np.bincount(texts, counted))[texts]
        is_shouted = (np.bincount(texts, is_lower | is_title) == 0)[texts]
        self._votes = FAINT_VOTE + np.select(
            [is_lower, is_title], [in_prose, is_careful & terms.joined], ODD_CASE_VOTE * ~is_shouted
        )

    def spell(self, starts: Ints, length: int) -> str:
        """The phrase of this length that is used at these tokens."""
        terms = self._terms
        if terms.scripts[terms.tokens[starts[0]]] != Script.SPACED:
            return "".join(terms.text(int(starts[0]), length))
        starts = starts[:: 1 + len(starts) // USES_READ]
        return " ".join(self._word(starts + n, n == length - 1) for n in range(length))

    def recase(self, tag: str) -> str:
        """A lower-case tag with the capitals that the items give its words: "CSS"."""
        return re.sub(r"[\w+#.]+", lambda found: self._recased(found[0]), tag)

    def _recased(self, word: str) -> str:
        places = np.flatnonzero(self._terms.among({word}))
        return self._word(places[:: 1 + len(places) // USES_READ], False) if len(places) else word

    def _word(self, places: Ints, is_last: bool) -> str:
        terms = self._terms
        tokens = terms.tokens[places].tolist()
        forms = Counter(terms.lowered[token] for token in tokens)
        form = max(forms, key=lambda f: forms[f] * (PLURAL_VOTE if is_last and f[-1] == "s" else 1))
        votes: defaultdict[str, float] = defaultdict(float)
        for token, vote in zip(tokens, self._votes[places].tolist(), strict=True):
            if terms.lowered[token] == form:
                is_name = terms.classes[token] == WordClass.NAME
                is_plain = terms.spellings[token] == form
                votes[terms.spellings[token]] += vote * (0.4 if is_name and is_plain else 1)
                if not is_name:
                    votes[form] += 2 * FAINT_VOTE
        return max(votes, key=votes.__getitem__)


def capitalised(name: str) -> str:
    """With a capital first, unless the first word has a case of its own, like "iPhone"."""
    return name[0].upper() + name[1:] if name.split()[0].islower() else name
