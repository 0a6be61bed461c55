"""From a query to its hits."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from msgspec.structs import replace

from shoal.engine.library_index import LibraryIndex, load_bodies
from shoal.engine.session import Session
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.numerics.arrays import Flags, Ints, dots
from shoal.protocol.analysis import QueryWords
from shoal.protocol.queries import Clause, clauses
from shoal.text.scan import scan_query
from shoal.text.search.filters import test_for
from shoal.text.search.matching import symbols_in, with_letters
from shoal.text.search.ranking import best_first, like_one, ranked, related
from shoal.text.search.terms import TermFinder

MOST_CORRECTED = 8  # words of one query
SHORTEST_REAL_SLIP = 6  # letters from which a real word that finds nothing may be a slip too


@dataclass(frozen=True, eq=False)
class Found:
    rows: Ints  # best first
    words: QueryWords


async def search(
    session: Session, library_index: LibraryIndex, query: str, like: str = ""
) -> Found:
    """As `find`. The index holds only words, so a query with symbols has the documents read."""
    symbols: Mapping[str, str] = {}
    if any(not clause.field and not _length(clause) for clause in clauses(query)):
        symbols = await library_index.cache.load(_symbols_of_bodies, session)
    return find(library_index, session.library, query, like, symbols)


def find(
    library_index: LibraryIndex,
    library: Library,
    query: str,
    like: str = "",
    symbols: Mapping[str, str] | None = None,
) -> Found:
    """With `like`, an item's id, the query only narrows the items that are like it."""
    parts = list(clauses(query))
    if not library_index.ids or not (parts or like in library_index.rows):
        return Found(np.arange(0), QueryWords())
    return _Search(library_index, library, parts, like, symbols or {}).corrected()


def term_finder(library_index: LibraryIndex) -> TermFinder:
    return library_index.cache(TermFinder, library_index.words, library_index.encoder)


class _Search:
    def __init__(
        self,
        library_index: LibraryIndex,
        library: Library,
        parts: list[Clause],
        like: str,
        symbols: Mapping[str, str],
    ) -> None:
        self._index, self._parts, self._like = library_index, parts, like
        self._finder = term_finder(library_index)
        self._library = library
        self._holding = cache(lambda text: with_letters(self._items, text, symbols))
        self._plain = [clause.text for clause in parts if not clause.narrows]
        self._allowed = np.ones(len(library_index.ids), bool)
        for clause in parts:
            if clause.field:
                self._allowed &= np.fromiter(map(test_for(clause), self._items), bool)
            elif clause.narrows or like:
                self._allowed &= self._with_words(clause) != clause.negated

    @cached_property
    def _items(self) -> list[Item]:
        return [self._library.items[key] for key in self._index.ids]

    def corrected(self) -> Found:
        """A plain word that no item has gives way to the library's word that was likely meant."""
        finder = self._finder
        unmatched = list(finder.unmatched(self._plain, self._holding))
        meant = {w: word for w in unmatched[:MOST_CORRECTED] if (word := finder.meant_by(w))}
        sure = {typed: word for typed, word in meant.items() if not finder.is_real(typed)}
        likely = {typed: word for typed, word in meant.items() if len(typed) >= SHORTEST_REAL_SLIP}
        found = self._run(sure)
        if not len(found.rows) and likely.keys() - sure.keys():
            found = self._run(sure := sure | likely)
        missing = tuple(word for word in unmatched if word not in sure)
        return Found(
            found.rows, replace(found.words, corrections=(*sure.items(),), missing=missing)
        )

    def _run(self, corrections: Mapping[str, str]) -> Found:
        index, finder, allowed = self._index, self._finder, self._allowed
        matcher, vectors = finder.matcher, index.vectors
        plain = [re.sub(r"[^\W_]+", lambda w: corrections.get(w[0], w[0]), t) for t in self._plain]
        needed = [clause for clause in self._parts if clause.narrows and clause.is_sought]
        phrases = [clause.text for clause in needed if clause.quoted and _length(clause) > 1]
        plain_terms = finder.terms(plain, self._holding, loosely=True)
        others = [clause.text for clause in needed if clause.text not in phrases]
        marked = plain_terms + finder.terms(others, self._holding, loosely=False)
        words = QueryWords(
            tuple(mark for term in marked if term.weight == 1 for mark in term.spellings),
            tuple(map(matcher.spellings_of, phrases)),
        )
        if self._like in index.rows:
            return Found(like_one(index.rows[self._like], vectors, allowed), words)
        if not (plain or needed):
            dates = np.array([item.date or 0 for item in self._items])
            return Found(best_first(dates, allowed), words)
        telling = finder.telling(plain or [clause.text for clause in needed])
        cosines = dots(index.embed([telling]), vectors)[0] * bool(telling)
        is_hit = related(plain_terms, matcher.lengths, cosines, allowed)
        if needed and not (plain and is_hit.any()):
            is_hit = allowed
        terms = marked + finder.terms(phrases, self._holding, loosely=False)
        return Found(ranked(terms, matcher.lengths, cosines, vectors, is_hit), words)

    def _with_words(self, clause: Clause) -> Flags:
        matcher, length = self._finder.matcher, _length(clause)
        if not length:
            return self._holding(clause.text)
        if clause.quoted:
            return matcher.with_phrase(clause.text)
        by_name = matcher.uses(matcher.namesakes(clause.text.lower())) > 0
        return matcher.with_stems(self._index.stems(clause.text)[:length]) | by_name


def _length(clause: Clause) -> int:
    """In words."""
    return len(scan_query(clause.text).tokens)


async def _symbols_of_bodies(session: Session) -> dict[str, str]:
    bodies = await load_bodies(session.host, list(session.library.items.values()))
    return {item_id: symbols_in(text) for item_id, text in bodies.items()}
