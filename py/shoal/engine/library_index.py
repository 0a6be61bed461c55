"""A library's words and vectors, kept up to date as it changes."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np
from msgspec import json, msgpack

from shoal.engine.cache import Cache
from shoal.engine.host import Host
from shoal.engine.session import Session
from shoal.groups.evidence import with_evidence
from shoal.groups.neighbourhood import Neighbourhood
from shoal.groups.similarity import Similarity
from shoal.model.items import Body, Item
from shoal.model.library import Library
from shoal.numerics.arrays import Flags, Floats, Ints, looked_up
from shoal.numerics.neighbours import Neighbours
from shoal.numerics.words import Words
from shoal.text.encoder import Encoder
from shoal.text.fields import wording
from shoal.text.lexicon import Lexicon
from shoal.text.packing import pack, unpack
from shoal.text.scan import scan_query
from shoal.text.vocabulary import Vocabulary

# All is fitted anew once this share of the items has come, gone or changed since the last fit,
REFIT_SHARE = 0.25
# or when this share comes at once: read in the library's old terms, a new topic looks familiar.
BATCH_SHARE, SMALLEST_BATCH = 0.02, 8
SMALLEST_STORED = 100  # items; fewer are fitted in a moment


@dataclass(frozen=True, eq=False)
class LibraryIndex:
    """Everything has a row for each item, in order of id."""

    ids: list[str]
    words: Words
    vectors: Floats  # float32, of length 1: what each item says, without its folders and tags
    meanings: Floats  # the same by the word tables alone, comparable with `encoder.meanings`
    encoder: Encoder
    _items: list[Item]
    changes_left: float  # until the next fit
    is_as_fitted: bool = True
    _inherited: Neighbours | None = None  # found earlier, with -1 where they no longer hold
    is_restored: bool = False
    cache: Cache = field(default_factory=Cache)  # for whatever else is derived from it

    @property
    def vocabulary(self) -> Vocabulary:
        return self.encoder.vocabulary

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    @cached_property
    def topical(self) -> Floats:
        """The vectors with the evidence of folders and tags."""
        return with_evidence(self._items, self.vectors, self.embed_names)

    @cached_property
    def is_blank(self) -> Flags:
        """Whether there is too little to go on."""
        return self.topical[:, -1] > 0

    @cached_property
    def similarity(self) -> Similarity:
        """Without the evidence of folders and tags, for learning what belongs in a folder."""
        return Similarity.of(self._items, self.words, self.vectors)

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        """With that evidence."""
        return Neighbourhood(replace(self.similarity, vectors=self.topical), self._inherited)

    @property
    def neighbours(self) -> Neighbours:
        return self.neighbourhood.neighbours

    @property
    def known_neighbours(self) -> Neighbours | None:
        """Those that take no search."""
        if "neighbourhood" in vars(self):
            return self.neighbourhood.known_neighbours()
        return self._inherited

    def rows_of(self, item_ids: Sequence[str]) -> Ints:
        return looked_up(item_ids, self.rows).astype(np.intp, copy=False)

    def embed(self, texts: Sequence[str], language: int | None = None) -> Floats:
        """Vectors for queries, names and passages, comparable with the items'."""
        return self.encoder.embed(texts, language)

    def embed_names(self, names: Sequence[str]) -> Floats:
        """As `embed`. It remembers, since each filing and proposal asks for every group's name."""
        known = self._name_vectors
        if new := sorted(set(names).difference(known)):
            known.update(zip(new, self.embed(new), strict=True))
        return np.array([known[name] for name in names], "f").reshape(-1, self.vectors.shape[1])

    @cached_property
    def _name_vectors(self) -> dict[str, Floats]:
        return {}

    def stems(self, text: str) -> list[str]:
        """A text's stems in reading order, and then its pairs of Chinese or Japanese characters."""
        scan = scan_query(text)
        stems = [self.vocabulary.stem(spelling) for spelling in scan.spellings]
        return [stems[token] for token in scan.tokens] + scan.terms[len(stems) :]

    def updated(
        self, items: list[Item], fresh: list[Item], bodies: dict[str, str], changes: int
    ) -> "LibraryIndex":
        """For these items, of which only the fresh ones have to be read. Both are in order."""
        words, embedded = self.encoder.read(fresh, bodies)
        ids = [item.id for item in items]
        rows = self.rows | {item.id: len(self.ids) + n for n, item in enumerate(fresh)}
        order = np.fromiter(map(rows.__getitem__, ids), np.intp)
        vectors, meanings = (
            old.take(order, 0, mode="clip") for old in (self.vectors, self.meanings)
        )
        is_fresh = order >= len(self.ids)
        vectors[is_fresh], meanings[is_fresh] = embedded
        found = self.known_neighbours
        return LibraryIndex(
            ids,
            words.after(self.words).take(order),
            vectors,
            meanings,
            self.encoder,
            items,
            self.changes_left - changes,
            False,
            found and found.take(order),
        )


class _Indexed(NamedTuple):
    library_index: LibraryIndex
    items: Mapping[str, Item | None]  # as they were indexed; None where that is not known


async def index_library(session: Session, library: Library, *, refit: bool = False) -> LibraryIndex:
    """The same object for as long as no item's words change. `refit` forgets earlier fits."""
    index, earlier = session.cache.take(_Indexed) or await _restored(session, library) or (None, {})
    fresh, changes = _changes(earlier, library.items)
    if index and (changes or (refit and not index.is_as_fitted)):
        index.cache.clear()  # what refers back to it would keep it in memory
        is_batch = len(fresh) >= max(SMALLEST_BATCH, BATCH_SHARE * len(library.items))
        if refit or is_batch or changes > index.changes_left:
            index = None  # so that its memory serves the next
        else:
            items = [library.items[item_id] for item_id in sorted(library.items)]
            index = index.updated(items, fresh, await load_bodies(session.host, fresh), changes)
    index = index or await _fitted(session, library)
    # A new copy even if it is equal: the very same records compare fastest.
    return session.cache.keep(_Indexed(index, library.items.copy())).library_index


async def store_index(session: Session, library_index: LibraryIndex, *kept: type) -> None:
    """With its cache's values of the `kept` classes.

    Only a fresh fit is stored: reading later changes again is quicker than storing each.
    """
    is_worth_it = len(library_index.ids) >= SMALLEST_STORED and not library_index.is_restored
    if library_index.is_as_fitted and is_worth_it:
        await library_index.cache.load(_store, session.host, library_index, kept)


async def _store(host: Host, index: LibraryIndex, kept: Sequence[type]) -> None:
    marks = np.array([_mark(item) for item in index._items], np.uint32)
    bare = replace(
        index,
        _items=[],
        _inherited=index.known_neighbours,
        is_restored=True,
        cache=index.cache.only(*kept),
    )
    lexicon, languages = index.encoder.lexicon, index.encoder.space.tables
    await host.store_derived(await pack((bare, marks), lexicon, host.asset, languages))


async def _restored(session: Session, library: Library) -> _Indexed | None:
    """The stored index, which may be of an earlier state of the library, or of another."""
    host = session.host
    if len(library.items) < SMALLEST_STORED or not (parts := await host.load_derived()):
        return None
    index, marks = await unpack(parts, await load_lexicon(session), host.asset)
    items = {
        key: item if (item := library.items.get(key)) and _mark(item) == mark else None
        for key, mark in zip(index.ids, marks.tolist(), strict=True)
    }
    return _Indexed(replace(index, _items=list(items.values())), items)


def _mark(item: Item) -> int:
    return crc32(msgpack.encode(wording(item)))


async def load_lexicon(session: Session) -> Lexicon:
    loading = session.cache.load(Lexicon.load, session.host.asset)
    return (await asyncio.gather(loading, session.host.require("snowballstemmer")))[0]


async def _fitted(session: Session, library: Library) -> LibraryIndex:
    host, ids, lexicon = session.host, sorted(library.items), await load_lexicon(session)
    items = [library.items[item_id] for item_id in ids]
    bodies = await load_bodies(host, items)
    encoder, words, embedded = await Encoder.fit(lexicon, host.asset, items, bodies)
    return LibraryIndex(ids, words, *embedded, encoder, items, REFIT_SHARE * len(ids))


def _changes(old: Mapping[str, Item | None], new: dict[str, Item]) -> tuple[list[Item], int]:
    """The items that are new or reworded, and how many those and the removed ones are."""
    if old == new:
        return [], 0
    fresh = sorted(
        item_id
        for item_id, item in new.items()
        if (was := old.get(item_id)) is not item and (not was or wording(was) != wording(item))
    )
    return [new[item_id] for item_id in fresh], len(fresh) + len(old.keys() - new.keys())


async def load_bodies(host: Host, items: Sequence[Item]) -> dict[str, str]:
    keys = {item.id: item.body for item in items if item.body}
    blobs = await host.load_blobs(list(keys.values())) if keys else {}
    return {
        name: json.decode(blobs[key], type=Body).text for name, key in keys.items() if key in blobs
    }
