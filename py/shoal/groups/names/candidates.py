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

SHORTLIST = 8
# What a name's form is multiplied by; a plain noun's is 1.
OWN_NAME = 2.2  # the person gave it to a folder or a tag
SHORTHAND = 0.8  # a tag such as "webdev", which is made to be typed and not read
FAMILIAR = 1.4  # other people use it as a heading
INITIALS = 0.6  # it is short, and in no dictionary
LONGEST_OWN_NAME = 32  # characters
_DATED = re.compile(r"\b\d{4}\b|\d[/.:]\d+[/.:]\d|^\W*\d*\W*$")
_FILE = re.compile(r"\w\.(?!js$|net$)[a-z]\w{1,3}$|[/\\]", re.IGNORECASE)
_FRAGMENT = re.compile(r"[a-zà-ÿа-я]{1,2}|[a-z]{0,2}[ _-]?\d\w*|\w+ [a-z]")
_INITIALS = re.compile(r"[a-z]{3}|[^aeiouy\W]{4,5}(?<=[a-z])|\w*\d\w*")


class Candidate(NamedTuple):
    column: int
    text: str  # in lower case
    stems: frozenset[str]
    form: float  # how well it reads as a name
    coverage: float  # the share of the set that holds it
    specificity: float  # the share of its holders that are in the set
    is_own: bool  # the name of one of the person's folders or tags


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
        self._speller = Speller(terms, lists)
        self._own_names, own_rows, own_columns = _own_names(items)
        self._forms = np.concatenate(
            [phrases.forms, [_own_form(name, lists) for name in self._own_names]]
        )
        holders = Sparse.from_entries(
            np.concatenate([phrases.uses.data, np.ones(len(own_rows))]),
            np.concatenate([terms.rows[phrases.uses.indices], own_rows]),
            np.concatenate([phrases.uses.rows, own_columns + len(phrases.forms)]),
            (len(items), len(self._forms)),
        )
        self._holders = holders.with_data(np.minimum(holders.data, 1))
        self._totals = np.bincount(holders.indices, self._holders.data * weights[holders.rows])
        self._described: dict[int, tuple[str, frozenset[str], float]] = {}
        self._written: dict[int, str] = {}

    def shortlists(self, members: Sparse) -> list[list[Candidate]]:
        """For each set, given as a row of weights, the candidates that it and few others hold."""
        counts = summed_rows(members, self._holders)
        sizes = np.bincount(members.rows, members.data, members.shape[0])[counts.rows]
        # One item's word says little of the others, so each count loses half an item.
        half = 0.5 * sizes / members.lengths[counts.rows]
        coverage = np.maximum(counts.data - half, 0.01) / (sizes - half)
        specificity = counts.data / self._totals[counts.indices]
        scores = coverage * np.sqrt(specificity) * self._forms[counts.indices]
        best = np.concatenate(
            [
                start + (-scores[start:end]).argsort(kind="stable")[:SHORTLIST]
                for start, end in pairwise(counts.indptr.tolist())
            ]
        )
        figures = (
            each[best].tolist() for each in (counts.rows, counts.indices, coverage, specificity)
        )
        shortlists: list[list[Candidate]] = [[] for _ in range(members.shape[0])]
        phrase_count = len(self._phrases.forms)
        for row, n, covered, special in zip(*figures, strict=True):
            text, stems, form = self._describe(n)
            if form:
                shortlists[row].append(
                    Candidate(n, text, stems, form, covered, special, n >= phrase_count)
                )
        return shortlists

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

    def _describe(self, column: int) -> tuple[str, frozenset[str], float]:
        if column not in self._described:
            phrases, terms = self._phrases, self._terms
            if column >= len(phrases.forms):
                text = self._own_names[column - len(phrases.forms)].lower()
                stems = self._stems_of(text)
            else:
                start = phrases.uses.indices.item(phrases.uses.indptr.item(column))
                tokens = terms.tokens[start : start + phrases.lengths.item(column)].tolist()
                space = " " if terms.scripts.item(tokens[0]) == Script.SPACED else ""
                text = space.join([terms.lowered[token] for token in tokens])
                stems = frozenset([self._stems[terms.stems.item(token)] for token in tokens])
            form = float(self._forms[column]) * _standing(text, self._lists)
            self._described[column] = text, stems, form
        return self._described[column]


def _standing(text: str, lists: WordLists) -> float:
    """More for what people use as a heading, and less for what may be a fragment or a code."""
    if len(text) == 1 and text.isascii():
        return 0
    if lists.familiar(text):
        return FAMILIAR
    if _FRAGMENT.fullmatch(text):
        return 0
    return INITIALS if _INITIALS.fullmatch(text) and lists.class_of(text) == WordClass.NAME else 1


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


def _own_form(name: str, lists: WordLists) -> float:
    if (
        len(name) > LONGEST_OWN_NAME
        or len(name.replace("& ", "").split()) > MOST_WORDS
        or _DATED.search(name)
        or _FILE.search(name)
        or heap_name(name)
    ):
        return 0
    is_shorthand = name.islower() and name.isalnum() and lists.class_of(name) == WordClass.NAME
    return SHORTHAND if is_shorthand else OWN_NAME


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


def summed_rows(members: Sparse, held: Sparse) -> Sparse:
    """The product of two sparse matrices: sets by rows, and rows by what they hold."""
    taken = held[members.indices]
    data, shape = taken.data * members.data[taken.rows], (members.shape[0], held.shape[1])
    return Sparse.from_entries(data, members.rows[taken.rows], taken.indices, shape)
