"""Candidate names from the items themselves: their phrases, folders and tags."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from shoal.groups.names.grams import MOST_WORDS
from shoal.groups.names.phrases import find_phrases
from shoal.groups.names.spelling import Speller
from shoal.groups.names.terms import Script, Terms
from shoal.groups.names.word_lists import WordClass, WordLists
from shoal.language.folder_names import heap_name
from shoal.model.items import Item
from shoal.numerics.arrays import Floats, Ints, numbering
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Words

SHORTLIST = 5
OWN_NAME = 2.2  # the form of a name that the person gave a folder or a tag; a plain noun's is 1
RARE = 4e-5  # the share of all English link titles that have a word
ENGLISH = 0
LONGEST_OWN_NAME = 32  # characters
_DATED = re.compile(r"\b\d{4}\b|\d[/.:]\d+[/.:]\d|^\W*\d*\W*$")
_FILE = re.compile(r"\w\.(?!js$|net$)[a-z]\w{1,3}$|[/\\]", re.IGNORECASE)
_HUMP = re.compile("[a-z][A-Z]")
_FRAGMENT = re.compile(r"[a-zà-ÿа-я]{1,2}|[a-z]{0,2}[ _-]?\d\w*|.+ [a-z]|[a-z] .+")


class Candidate(NamedTuple):
    column: int
    text: str  # in lower case
    stems: frozenset[str]
    form: float  # how well it reads as a name
    is_own: bool = False  # the name of one of the person's folders or tags
    is_proper: bool = False  # the items give it a capital
    is_coined: bool = False  # one word, in no dictionary and hardly in any title: "Tantivy"


class Candidates:
    def __init__(
        self,
        words: Words,
        items: Sequence[Item],
        weights: Floats,
        lists: WordLists,
        banned: Collection[str],
        stems_of: Callable[[str], frozenset[str]],
    ) -> None:
        self._items, self._stems, self._stems_of, self._lists = items, words.stems, stems_of, lists
        self._terms = terms = Terms(words, lists, banned)
        self._phrases = phrases = find_phrases(terms, lists)
        is_rare = words.general_frequency[terms.stems] < RARE
        is_rare |= np.array([bool(_HUMP.search(each)) for each in terms.spellings], bool)
        is_rare &= (terms.classes == WordClass.NAME) & (terms.scripts == Script.SPACED)
        self._is_coined = is_rare[terms.tokens] & (words.languages[terms.rows] == ENGLISH)
        self._speller = Speller(terms, lists)
        self._own_names, own_rows, own_columns = _own_names(items)
        self._forms = np.concatenate(
            [phrases.forms, [OWN_NAME * _can_be_name(name) for name in self._own_names]]
        )
        holders = Sparse.from_entries(
            np.concatenate([phrases.uses.data, np.ones(len(own_rows))]),
            np.concatenate([terms.rows[phrases.uses.indices], own_rows]),
            np.concatenate([phrases.uses.rows, own_columns + len(phrases.forms)]),
            (len(items), len(self._forms)),
        )
        self._holders = holders.with_data(np.minimum(holders.data, 1))
        self._totals = np.bincount(holders.indices, self._holders.data * weights[holders.rows])
        self._described: dict[int, Candidate] = {}
        self._written: dict[int, str] = {}

    def shortlists(
        self, members: Sparse, most: int = SHORTLIST, least_items: int = 0
    ) -> list[list[Candidate]]:
        """For each set, given as a row of weights, the candidates that it and few others hold."""
        counts = members.times(self._holders)
        # One item's word says little of the others, so each count loses half an item.
        half = (
            0.5
            * np.bincount(members.rows, members.data)[counts.rows]
            / members.lengths[counts.rows]
        )
        is_enough = counts.data > (2 * least_items - 1) * half
        counts, half = counts.where(is_enough), half[is_enough]
        scores = np.maximum(counts.data - half, 0.01) * self._forms[counts.indices]
        scores *= np.sqrt(counts.data / self._totals[counts.indices])
        ends = counts.indptr.tolist()
        bests = (a + (-scores[a:b]).argsort(kind="stable")[:most] for a, b in pairwise(ends))
        found = (map(self._candidate, counts.indices[best].tolist()) for best in bests)
        return [[each for each in shortlist if each.form] for shortlist in found]

    def written(self, column: int) -> str:
        if column not in self._written:
            self._written[column] = self._write(column)
        return self._written[column]

    def _write(self, column: int) -> str:
        phrases = self._phrases
        if column >= len(phrases.forms):
            name = self._own_names[column - len(phrases.forms)]
            return self._speller.recase(name.replace("_", " ")) if name.islower() else name
        uses = phrases.uses
        starts = uses.indices[uses.indptr[column] : uses.indptr[column + 1]]
        text = self._speller.spell(starts, int(phrases.lengths[column]))
        text = _hyphenated(text, [self._items[row] for row in self._terms.rows[starts[:5]]])
        return self._lists.as_heading(text)

    def _candidate(self, column: int) -> Candidate:
        if column not in self._described:
            found = self._describe(column)
            is_known = len(found.text) > 1 and self._lists.familiar(found.text)
            is_fragment = _FRAGMENT.fullmatch(found.text) and not is_known
            self._described[column] = found._replace(form=0) if is_fragment else found
        return self._described[column]

    def _describe(self, column: int) -> Candidate:
        phrases, terms, form = self._phrases, self._terms, self._forms.item(column)
        if column >= len(phrases.forms):
            text = self._own_names[column - len(phrases.forms)].lower()
            return Candidate(column, text, self._stems_of(text), form, is_own=True)
        start = phrases.uses.indices.item(phrases.uses.indptr.item(column))
        tokens = terms.tokens[start : start + phrases.lengths.item(column)].tolist()
        space = " " if terms.scripts.item(tokens[0]) == Script.SPACED else ""
        text = space.join([terms.lowered[token] for token in tokens])
        stems = frozenset([self._stems[terms.stems.item(token)] for token in tokens])
        is_coined = len(tokens) == 1 and self._is_coined.item(start)
        return Candidate(
            column, text, stems, form, False, terms.is_proper.item(tokens[-1]), is_coined
        )


def _own_names(items: Sequence[Item]) -> tuple[list[str], Ints, Ints]:
    """The distinct folder names and tags, and for each use its row and its number."""
    numbers = numbering()
    uses = [
        (row, numbers[name.strip()])
        for row, item in enumerate(items)
        if item.was_in or item.tags
        for name in (*item.tags, *(name for folder in item.was_in for name in folder.topic))
    ]
    rows, columns = np.array(uses, np.intp).reshape(-1, 2).T
    return list(numbers), rows, columns


def _can_be_name(name: str) -> bool:
    is_long = len(name) > LONGEST_OWN_NAME or len(name.replace("& ", "").split()) > MOST_WORDS
    return not (is_long or _DATED.search(name) or _FILE.search(name) or heap_name(name))


def _hyphenated(text: str, items: Sequence[Item]) -> str:
    """With the hyphens that these items mostly write in it: "sci-fi"."""
    words = text.split()
    if len(words) == 1:
        return text
    prose = " ".join(f"{item.title} {item.text}" for item in items).lower()
    for before, word in zip(text.lower().split(), words[1:], strict=False):
        joints = Counter({joint: prose.count(before + joint + word.lower()) for joint in " -"})
        words[0] += max(joints, key=joints.__getitem__) + word
    return words[0]
