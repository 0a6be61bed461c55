"""From a query to its hits."""

from dataclasses import dataclass

import numpy as np

from shoal.engine.library_index import LibraryIndex
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.queries import Clause, clauses
from shoal.numerics.arrays import Flags, Ints, dots
from shoal.text.scan import scan_texts
from shoal.text.search.filters import test_for
from shoal.text.search.matching import Matcher, with_letters
from shoal.text.search.ranking import best_first, like_one, ranked, related
from shoal.text.search.terms import TermFinder


@dataclass(frozen=True, eq=False)
class Found:
    rows: Ints  # best first
    marks: tuple[str, ...] = ()  # the spellings that match


def find(library_index: LibraryIndex, library: Library, query: str, like: str = "") -> Found:
    """With `like`, an item's id, the query only narrows the items that are like it."""
    parts = list(clauses(query))
    if not library_index.ids or not (parts or like in library_index.rows):
        return Found(np.arange(0))
    finder = library_index.cache(TermFinder, library_index.words, library_index.encoder)
    matcher, vectors = finder.matcher, library_index.vectors
    items = list(map(library.items.__getitem__, library_index.ids))
    allowed = np.ones(len(items), bool)
    for clause in parts:
        if clause.narrows or like:
            allowed &= _meeting(clause, library_index, matcher, items) != clause.negated
    plain = [clause.text for clause in parts if not clause.narrows]
    needed = [clause.text for clause in parts if clause.narrows and clause.is_sought]
    plain_terms = finder.terms(plain, items, loosely=True)
    terms = plain_terms + finder.terms(needed, items, loosely=False)
    marks = tuple(mark for term in terms if term.weight == 1 for mark in term.spellings)
    if like in library_index.rows:
        return Found(like_one(library_index.rows[like], vectors, allowed), marks)
    if not (plain or needed):
        return Found(best_first(np.array([item.date or 0 for item in items]), allowed))
    telling = finder.telling(plain or needed)
    cosines = dots(library_index.embed([telling]), vectors)[0] * bool(telling)
    is_hit = related(plain_terms, matcher.lengths, cosines, allowed)
    if needed and not (plain and is_hit.any()):
        is_hit = allowed
    return Found(ranked(terms, matcher.lengths, cosines, vectors, is_hit), marks)


def _meeting(
    clause: Clause, library_index: LibraryIndex, matcher: Matcher, items: list[Item]
) -> Flags:
    if clause.field:
        return np.fromiter(map(test_for(clause), items), bool)
    length = len(scan_texts([clause.text]).tokens)
    if not length:
        return with_letters(items, clause.text)
    if clause.quoted:
        return matcher.with_phrase(clause.text)
    return matcher.with_stems(library_index.stems(clause.text)[:length])
