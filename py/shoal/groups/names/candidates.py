"""Candidate names: the items' own phrases, folders and tags, by coverage times specificity."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from shoal.groups.names.phrases import find_phrases
from shoal.groups.names.spelling import Speller
from shoal.groups.names.terms import Script, Terms
from shoal.groups.names.word_lists import WordClass, WordLists
from shoal.model.items import Item
from shoal.numerics.arrays import Ints, numbering
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Words

SHORTLIST = 12
ROWS_COUNTED = 400  # of a large set
OWN_NAME = 1.3  # the form of a name that the person gave; a plain noun's is 1
SHORTHAND = 0.8  # of a tag such as "webdev", which is made to be typed and not read
LONGEST_OWN_NAME = 32  # characters
_DATED = re.compile(r"\b\d{4}\b|\d[/.:]\d+[/.:]\d|^\W*\d*\W*$")


class Candidate(NamedTuple):
    column: int | None  # None for a general topic
    text: str  # not yet in its best spelling
    stems: frozenset[str]
    is_proper: bool  # of a person, a firm or a product
    evidence: float  # coverage times specificity
    form: float
    is_own: bool = False  # the name of one of the person's folders or tags


class Candidates:
    def __init__(
        self,
        words: Words,
        items: Sequence[Item],
        lists: WordLists,
        banned: Collection[str],
        stems_of: Callable[[str], frozenset[str]],
    ) -> None:
        self._items, self._stems, self._stems_of = items, words.stems, stems_of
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
        self._described: dict[int, tuple[str, frozenset[str], bool]] = {}

    def shortlists(self, siblings: Sequence[Ints]) -> list[list[Candidate]]:
        """For each set of rows, the candidates that its words speak for most.

        Coverage is the share of the set that holds a candidate. Specificity is the share of its
        holders that are in this set, and not in a sibling.
        """
        steps = np.array([1 + len(rows) // ROWS_COUNTED for rows in siblings])
        samples = [rows[::step] for rows, step in zip(siblings, steps.tolist(), strict=True)]
        sizes = np.array([len(rows) for rows in samples])
        held = self._holders[np.concatenate(samples)]
        labels = np.repeat(np.arange(len(siblings)), sizes)[held.rows]
        shape = len(siblings), held.shape[1]
        counts = Sparse.from_entries(held.data, labels, held.indices, shape)
        # One item's word says little of the others, so each count loses half an item.
        coverage = np.maximum(counts.data - 0.5, 0.01) / np.maximum(sizes - 0.5, 0.5)[counts.rows]
        holders = counts.data * steps[counts.rows]
        specificity = holders / np.bincount(counts.indices, holders)[counts.indices]
        evidence, forms = coverage * specificity, self._forms[counts.indices]
        scores = evidence * forms**2
        shortlists = []
        for start, end in pairwise(counts.indptr.tolist()):
            best = start + np.argsort(-scores[start:end], kind="stable")[:SHORTLIST]
            figures = (values[best].tolist() for values in (counts.indices, evidence, forms))
            shortlists.append(
                [
                    Candidate(n, *self._describe(n), share, form, n >= len(self._phrases.forms))
                    for n, share, form in zip(*figures, strict=True)
                    if form
                ]
            )
        return shortlists

    def written(self, column: int) -> str:
        phrases = self._phrases
        if column >= len(phrases.forms):
            name = self._own_names[column - len(phrases.forms)]
            return self._speller.recase(name.replace("_", " ")) if name.islower() else name
        uses = phrases.uses
        starts = uses.indices[uses.indptr[column] : uses.indptr[column + 1]]
        text = self._speller.spell(starts, int(phrases.lengths[column]))
        return _hyphenated(text, [self._items[row] for row in self._terms.rows[starts[:5]]])

    def _describe(self, column: int) -> tuple[str, frozenset[str], bool]:
        if column not in self._described:
            phrases, terms = self._phrases, self._terms
            if column >= len(phrases.forms):
                text = self._own_names[column - len(phrases.forms)].lower()
                stems, is_proper = self._stems_of(text), False
            else:
                start = int(phrases.uses.indices[phrases.uses.indptr[column]])
                tokens = terms.tokens[start : start + phrases.lengths[column]].tolist()
                space = " " if terms.scripts[tokens[0]] == Script.SPACED else ""
                text = space.join([terms.lowered[token] for token in tokens])
                stems = frozenset([self._stems[terms.stems[token]] for token in tokens])
                is_proper = bool(terms.is_proper[tokens[-1]])
            self._described[column] = text, stems, is_proper
        return self._described[column]


def _own_names(items: Sequence[Item]) -> tuple[list[str], Ints, Ints]:
    """The distinct folder names and tags, and for each use its row and its number."""
    numbers = numbering()
    uses = [
        (row, numbers[name.strip()])
        for row, item in enumerate(items)
        if item.folders or item.tags
        for name in (*item.tags, *(name for folder in item.folders for name in folder.topic))
    ]
    rows, columns = np.array(uses, np.intp).reshape(-1, 2).T
    return list(numbers), rows, columns


def _own_form(name: str, lists: WordLists) -> float:
    if (
        len(name) > LONGEST_OWN_NAME
        or _DATED.search(name)
        or name.casefold() in lists.vague_folders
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
