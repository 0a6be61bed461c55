"""Candidate names: the items' own phrases, folders and tags, by coverage times specificity."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from shoal.groups.names.lexicon import Lexicon
from shoal.groups.names.phrases import find_phrases
from shoal.groups.names.spelling import Speller
from shoal.groups.names.terms import Script, Terms
from shoal.model.items import Item
from shoal.numerics.arrays import Floats, Ints
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Words

SHORTLIST = 10
OWN_NAME = 1.6  # the form of a name that the person gave; a plain noun's is 1
LONGEST_OWN_NAME = 32  # characters
_DATED = re.compile(r"\b\d{4}\b|\d[/.:]\d+[/.:]\d|^\W*\d*\W*$")


@dataclass(frozen=True, eq=False)
class Candidate:
    column: int
    text: str  # in lower case, and not yet in its best spelling
    stems: frozenset[str]
    coverage: float  # the share of the set that holds it
    specificity: float  # the share of its holders that are in the set, and not in a sibling
    form: float


class Candidates:
    def __init__(
        self,
        words: Words,
        items: Sequence[Item],
        lexicon: Lexicon,
        banned: Collection[str],
        stems_of: Callable[[str], list[str]],
    ) -> None:
        self._items, self._stems, self._stems_of = items, words.stems, stems_of
        self._terms = terms = Terms(words, lexicon, banned)
        self._phrases = phrases = find_phrases(terms, lexicon)
        self._speller = Speller(terms)
        self._own_names, own_rows, own_columns = _own_names(items)
        is_fit = [
            len(name) <= LONGEST_OWN_NAME
            and not _DATED.search(name)
            and name.casefold() not in lexicon.vague_folders
            for name in self._own_names
        ]
        self._forms = np.concatenate([phrases.forms, OWN_NAME * np.array(is_fit, float)])
        holders = Sparse.from_entries(
            np.concatenate([phrases.uses.data, np.ones(len(own_rows))]),
            np.concatenate([terms.rows[phrases.uses.indices], own_rows]),
            np.concatenate([phrases.uses.rows, own_columns + len(phrases.forms)]),
            (len(items), len(self._forms)),
        )
        self._holders = holders.with_data(np.minimum(holders.data, 1))
        self._described: dict[int, tuple[str, frozenset[str]]] = {}

    def shortlists(self, siblings: Sequence[Ints]) -> list[list[Candidate]]:
        """For each set of rows, the candidates that its words speak for most."""
        sizes = np.array([len(rows) for rows in siblings])
        held = self._holders[np.concatenate(siblings)]
        labels = np.repeat(np.arange(len(siblings)), sizes)[held.rows]
        shape = len(siblings), held.shape[1]
        counts = Sparse.from_entries(held.data, labels, held.indices, shape)
        # One item's word says little of the others, so each count loses half an item.
        coverage = np.maximum(counts.data - 0.5, 0.01) / np.maximum(sizes - 0.5, 0.5)[counts.rows]
        specificity = counts.data / np.bincount(held.indices, held.data)[counts.indices]
        forms = self._forms[counts.indices]
        scores = coverage * specificity * forms**2
        shortlists = []
        for start, end in zip(counts.indptr[:-1].tolist(), counts.indptr[1:].tolist(), strict=True):
            best = start + np.argsort(-scores[start:end], kind="stable")[:SHORTLIST]
            best = best[scores[best] > 0]
            figures = (
                values[best].tolist() for values in (counts.indices, coverage, specificity, forms)
            )
            shortlists.append(
                [Candidate(n, *self._describe(n), *rest) for n, *rest in zip(*figures, strict=True)]
            )
        return shortlists

    def holding(self, rows: Ints, candidates: Sequence[Candidate]) -> Floats:
        """Rows by candidates: how surely each row holds each."""
        targets = np.full(len(self._forms), -1)
        targets[[candidate.column for candidate in candidates]] = np.arange(len(candidates))
        return self._holders[rows].merge_columns(targets, len(candidates)).toarray()

    def written(self, candidate: Candidate) -> str:
        phrases = self._phrases
        if candidate.column >= len(phrases.forms):
            name = self._own_names[candidate.column - len(phrases.forms)]
            return self._speller.recase(name.replace("_", " ")) if name.islower() else name
        uses = phrases.uses
        starts = uses.indices[uses.indptr[candidate.column] : uses.indptr[candidate.column + 1]]
        text = self._speller.spell(starts, int(phrases.lengths[candidate.column]))
        return _hyphenated(text, [self._items[row] for row in self._terms.rows[starts[:5]]])

    def _describe(self, column: int) -> tuple[str, frozenset[str]]:
        if column not in self._described:
            phrases, terms = self._phrases, self._terms
            if column >= len(phrases.forms):
                text = self._own_names[column - len(phrases.forms)].lower()
                stems = self._stems_of(text)
            else:
                start = int(phrases.uses.indices[phrases.uses.indptr[column]])
                tokens = terms.tokens[start : start + phrases.lengths[column]].tolist()
                space = " " if terms.scripts[tokens[0]] == Script.SPACED else ""
                text = space.join([terms.lowered[token] for token in tokens])
                stems = [self._stems[terms.stems[token]] for token in tokens]
            self._described[column] = text, frozenset(stems)
        return self._described[column]


def _own_names(items: Sequence[Item]) -> tuple[list[str], Ints, Ints]:
    """The distinct folder names and tags, and for each use its row and its number."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    uses = [
        (row, numbers[name.strip()])
        for row, item in enumerate(items)
        if item.folders or item.tags
        for name in (*item.tags, *(name for folder in item.folders for name in folder.topic))
    ]
    rows, columns = np.array(uses, np.intp).reshape(-1, 2).T
    return list(numbers), rows, columns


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
