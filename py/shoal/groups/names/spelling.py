"""How a name is written: as the items write it in the middle of a sentence."""

import re
from collections import defaultdict

import numpy as np

from shoal.groups.names.terms import Script, Terms
from shoal.groups.names.word_lists import WordClass, WordLists, plural
from shoal.numerics.arrays import Ints
from shoal.numerics.words import Field

USES_READ = 40
PLURAL_VOTE = 6  # a folder holds "Recipes", even if most of its titles say "recipe"
FIXED_PHRASE = 6  # uses in the singular that show that a phrase stays so: "death row"
LONGEST_INITIALS = 3  # an unknown word this short that no text spells, such as the tag "ml"
ODD_CASE_VOTE = 2  # nobody types "jQuery" by accident
NAME_VOTE = 0.4  # for a name in lower case, or with a capital that might be the sentence's
FAINT_VOTE = 0.02  # for a use that says nothing of case, such as one in an address
USUAL_VOTE = 1.5  # how the word is written elsewhere, beside how this phrase is
_SHOUTED = re.compile(r"\b[A-ZÀ-ÞА-Я]{7,}\b")  # too long for initials


class Speller:
    def __init__(self, terms: Terms, lists: WordLists) -> None:
        self._terms, self._lists = terms, lists
        is_lower, is_title, in_prose = terms.is_lower, terms.is_title, terms.fields <= Field.TEXT
        is_name = (terms.classes == WordClass.NAME)[terms.tokens]
        is_upper = np.fromiter(map(str.isupper, terms.spellings), bool)[terms.tokens]
        is_shouted = ~terms.in_rows_with((is_lower | is_title) & in_prose)
        self._votes = FAINT_VOTE + in_prose * np.select(
            [is_lower, is_title, is_shouted, is_upper],
            [
                np.where(is_name, NAME_VOTE, 1),
                np.where(terms.case_tells, 1, NAME_VOTE * is_name),
                0,
                np.where(is_name, 1, NAME_VOTE),
            ],
            ODD_CASE_VOTE,
        )
        self._spellings_of: defaultdict[str, list[int]] = defaultdict(list)
        for number, form in enumerate(terms.lowered):
            self._spellings_of[form].append(number)
        self._usual: list[float] = np.bincount(terms.tokens, self._votes).tolist()

    def spell(self, starts: Ints, length: int) -> str:
        """The phrase of this length that is used at these tokens."""
        terms = self._terms
        if terms.scripts.item(terms.tokens[starts[0]]) != Script.SPACED:
            return "".join(terms.text(int(starts[0]), length))
        starts = starts[:: 1 + len(starts) // USES_READ]
        is_proper = bool(terms.is_proper[terms.tokens[starts[0]]])
        text = " ".join(self._word(starts + n, n == length - 1, is_proper) for n in range(length))
        is_counted = self._lists.class_of(text.split()[-1]) == WordClass.COUNTED
        return plural(text) if is_counted and (length == 1 or len(starts) < FIXED_PHRASE) else text

    def recase(self, tag: str) -> str:
        """A lower-case tag with the capitals that the items give its words: "CSS"."""
        return re.sub(r"[\w+#.]+", lambda found: self._cased(found[0], defaultdict(float)), tag)

    def _word(self, places: Ints, is_last: bool, is_proper: bool) -> str:
        terms = self._terms
        forms: defaultdict[str, float] = defaultdict(float)
        votes: defaultdict[str, float] = defaultdict(float)
        uses = (values[places].tolist() for values in (terms.tokens, terms.fields, self._votes))
        for token, field, vote in zip(*uses, strict=True):
            form, spelling = terms.lowered[token], terms.spellings[token]
            is_plural = is_last and form == spelling and form[-1] == "s" and field <= Field.TEXT
            forms[form] += FAINT_VOTE if "'" in form or "’" in form else PLURAL_VOTE**is_plural
            votes[spelling] += max(vote, 2 * NAME_VOTE * is_proper)
        return self._cased(
            max(forms, key=forms.__getitem__).removesuffix("'s").removesuffix("’s"), votes
        )

    def _cased(self, form: str, votes: defaultdict[str, float]) -> str:
        numbers = self._spellings_of[form]
        total = sum(self._usual[number] for number in numbers)
        kind = self._terms.classes.item(numbers[0]) if numbers else self._lists.class_of(form)
        is_common = kind != WordClass.NAME
        if not is_common and total < NAME_VOTE and len(form) <= LONGEST_INITIALS:
            return form.upper()
        if not is_common:
            votes.clear()  # a name is written the same in every phrase
        scores = {form: votes[form] + is_common * NAME_VOTE / 2}
        for number in numbers:
            spelling, usual = self._terms.spellings[number], self._usual[number]
            share = USUAL_VOTE * usual / (total + 1)
            scores[spelling] = scores.get(spelling, votes[spelling]) + share
        return max(scores, key=scores.__getitem__)


def capitalised(name: str) -> str:
    """With a capital first, unless the first word has a case of its own, like "iPhone"."""
    name = _SHOUTED.sub(lambda word: word[0].lower(), name)
    return name[0].upper() + name[1:] if name.split()[0].islower() else name
