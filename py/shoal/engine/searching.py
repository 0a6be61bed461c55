"""From a query to its hits."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from shoal.engine.understanding import Understanding
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.queries import Clause, clauses
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.text.scan import scan_texts
from shoal.text.search.filters import test_for
from shoal.text.search.matching import Matcher, with_letters
from shoal.text.search.ranking import best_first, rank, rank_like
from shoal.text.search.terms import query_terms

_matchers: WeakKeyDictionary[Understanding, Matcher] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Found:
    rows: Ints  # best first
    marks: tuple[str, ...] = ()  # the spellings that match


def find(understanding: Understanding, library: Library, query: str, like: str = "") -> Found:
    """With `like`, an item's id, the query only narrows the items that are like it."""
    parts = list(clauses(query))
    if not understanding.ids or not (parts or like in understanding.rows):
        return Found(np.arange(0))
    if understanding not in _matchers:
        _matchers[understanding] = Matcher(understanding.words)
    matcher = _matchers[understanding]
    items = list(map(library.items.__getitem__, understanding.ids))
    allowed = np.ones(len(items), bool)
    for clause in parts:
        if clause.narrows or like:
            allowed &= _meeting(clause, understanding, matcher, items) != clause.negated
    texts = [clause.text for clause in parts if clause.is_sought]
    terms = query_terms(texts, matcher, items, understanding.vocabulary.stem)
    marks = tuple(mark for term in terms if term.weight == 1 for mark in term.spellings)
    if like in understanding.rows:
        return Found(rank_like(understanding.rows[like], understanding.vectors, allowed), marks)
    if not texts:
        return Found(best_first(np.array([item.date or 0 for item in items]), allowed))
    meaning = _meaning(understanding, texts)
    scores, is_hit = rank(terms, matcher.lengths, understanding.vectors, meaning, allowed)
    has_phrase = any(clause.quoted and not clause.negated for clause in parts)
    only_phrases = all(clause.narrows for clause in parts)
    return Found(best_first(scores, allowed if has_phrase and only_phrases else is_hit), marks)


def _meeting(
    clause: Clause, understanding: Understanding, matcher: Matcher, items: list[Item]
) -> Flags:
    if clause.field:
        return np.fromiter(map(test_for(clause), items), bool)
    length = len(scan_texts([clause.text]).tokens)
    if not length:
        return with_letters(items, clause.text)
    if clause.quoted:
        return matcher.with_phrase(clause.text)
    return matcher.with_stems(understanding.stems(clause.text)[:length])


def _meaning(understanding: Understanding, texts: list[str]) -> Floats | None:
    """Any letters get some vector, so only real words may speak for the query."""
    knows = understanding.vocabulary.knows
    known = [text for text in texts if any(map(knows, scan_texts([text]).keys))]
    return understanding.embed([" ".join(known)])[0] if known else None
