"""A library's words and vectors, kept up to date as it changes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from msgspec import json

from shoal.engine.host import Host
from shoal.engine.session import Cache, Session
from shoal.groups.communities import NEIGHBOURS, condense
from shoal.groups.evidence import with_evidence
from shoal.model.items import Body, Item, body_key
from shoal.model.library import Library
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.neighbours import Neighbours, nearest_neighbours, updated_neighbours
from shoal.numerics.words import Words
from shoal.text.encoder import Encoder
from shoal.text.fields import wording
from shoal.text.lexicon import Lexicon
from shoal.text.scan import scan_texts
from shoal.text.vocabulary import Vocabulary

# All is fitted anew once this share of the items has come, gone or changed since the last fit,
REFIT_SHARE = 0.25
# or when this share comes at once: read in the library's old terms, a new topic looks familiar.
BATCH_SHARE, SMALLEST_BATCH = 0.02, 8


@dataclass(frozen=True, eq=False)
class LibraryIndex:
    """Everything has a row for each item, in order of id."""

    ids: list[str]
    words: Words
    vectors: Floats  # float32, of length 1: what each item says, without its folders and tags
    encoder: Encoder
    _items: list[Item]
    _inherited: Neighbours | None = None  # found earlier, with -1 where they no longer hold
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
        return with_evidence(self._items, self.vectors, self.embed)

    @cached_property
    def is_blank(self) -> Flags:
        """Whether there is too little to go on."""
        return self.topical[:, -1] > 0

    @cached_property
    def condensed(self) -> Floats:
        return condense(self.topical)

    @cached_property
    def neighbours(self) -> Neighbours:
        """Found on first use, over the whole library."""
        updated = self._inherited and updated_neighbours(self._inherited, self.topical)
        return updated or nearest_neighbours(self.condensed, NEIGHBOURS)

    def rows_of(self, item_ids: Sequence[str]) -> Ints:
        return np.fromiter(map(self.rows.__getitem__, item_ids), np.intp)

    def embed(self, texts: Sequence[str], language: int | None = None) -> Floats:
        """Vectors for queries, names and passages, comparable with the items'."""
        return self.encoder.embed(texts, language)

    def stems(self, text: str) -> list[str]:
        """A text's stems in reading order, and then its pairs of Chinese or Japanese characters."""
        scan = scan_texts([text])
        stems = [self.vocabulary.stem(spelling) for spelling in scan.spellings]
        return [stems[token] for token in scan.tokens] + scan.terms[len(stems) :]

    def updated(
        self, items: list[Item], fresh: list[Item], bodies: dict[str, str]
    ) -> "LibraryIndex":
        """For these items, of which only the fresh ones have to be read. Both are in order."""
        words, fresh_vectors = self.encoder.read(fresh, bodies)
        ids = [item.id for item in items]
        rows = self.rows | {item.id: len(self.ids) + n for n, item in enumerate(fresh)}
        order = np.fromiter(map(rows.__getitem__, ids), np.intp)
        vectors, is_fresh = self.vectors.take(order, 0, mode="clip"), order >= len(self.ids)
        vectors[is_fresh] = fresh_vectors
        found: Neighbours | None = vars(self).get("neighbours", self._inherited)
        return LibraryIndex(
            ids,
            words.after(self.words).take(order),
            vectors,
            self.encoder,
            items,
            found and found.take(order),
        )


@dataclass
class _Kept:
    lexicon: Lexicon | None = None
    library_index: LibraryIndex | None = None
    items: dict[str, Item] = field(default_factory=dict)
    changes_left: float = 0  # until the next fit
    is_as_fitted: bool = False


async def index_library(session: Session, library: Library, *, refit: bool = False) -> LibraryIndex:
    """The same object for as long as no item's words change. `refit` forgets earlier fits."""
    kept, host = session.cache(_Kept), session.host
    fresh, changes = _changes(kept.items, library.items)
    is_batch = len(fresh) >= max(SMALLEST_BATCH, BATCH_SHARE * len(library.items))
    is_stale = changes > 0 or not kept.is_as_fitted
    must_fit = is_batch or changes > kept.changes_left or (refit and is_stale)
    if kept.library_index and (must_fit or changes):
        kept.library_index.cache.clear()  # what refers back to it would keep it in memory
    if not kept.library_index or must_fit:
        kept.library_index = None  # so that its memory serves the next
        await host.require("snowballstemmer")
        kept.lexicon = kept.lexicon or await Lexicon.load(host.asset)
        ids = sorted(library.items)
        items = [library.items[item_id] for item_id in ids]
        bodies = await _bodies(host, items)
        encoder, words, vectors = await Encoder.fit(kept.lexicon, host.asset, items, bodies)
        kept.library_index = LibraryIndex(ids, words, vectors, encoder, items)
        kept.changes_left, kept.is_as_fitted = REFIT_SHARE * len(ids), True
    elif changes:
        items = [library.items[item_id] for item_id in sorted(library.items)]
        kept.library_index = kept.library_index.updated(items, fresh, await _bodies(host, fresh))
        kept.changes_left, kept.is_as_fitted = kept.changes_left - changes, False
    kept.items = library.items.copy()  # even if equal: the very same records compare fastest
    return kept.library_index


def _changes(old: dict[str, Item], new: dict[str, Item]) -> tuple[list[Item], int]:
    """The items that are new or reworded, and how many those and the removed ones are."""
    if old == new:
        return [], 0
    fresh = sorted(
        item_id
        for item_id, item in new.items()
        if (was := old.get(item_id)) is not item and (not was or wording(was) != wording(item))
    )
    return [new[item_id] for item_id in fresh], len(fresh) + len(old.keys() - new.keys())


async def _bodies(host: Host, items: Sequence[Item]) -> dict[str, str]:
    keys = {body_key(item.id): item.id for item in items if item.has_body}
    blobs = await host.load_blobs(list(keys)) if keys else {}
    return {keys[key]: json.decode(blob, type=Body).text for key, blob in blobs.items()}
