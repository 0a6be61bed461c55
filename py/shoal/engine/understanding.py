"""A library's words and vectors, kept up to date as it changes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from msgspec import json

from shoal.engine.host import Host
from shoal.engine.session import Session
from shoal.model.items import Body, Item, body_key
from shoal.model.library import Library
from shoal.numerics.arrays import Floats, Ints
from shoal.numerics.neighbours import Neighbours, nearest_neighbours
from shoal.numerics.words import Words
from shoal.text.dictionary import Dictionary
from shoal.text.fields import scan_items, wording
from shoal.text.languages import Languages, language_shares, row_languages
from shoal.text.scan import scan_texts
from shoal.text.space import Space
from shoal.text.vocabulary import Vocabulary

NEIGHBOURS = 20
REFIT_SHARE = 0.25  # of the items fitted on: once so many have come or gone, all is fitted anew


@dataclass(frozen=True, eq=False)
class Understanding:
    """Everything has a row for each item, in order of id."""

    ids: list[str]
    words: Words
    vectors: Floats  # float32, of length 1
    vocabulary: Vocabulary
    space: Space

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    @cached_property
    def neighbours(self) -> Neighbours:
        """Found on first use, over the whole library."""
        return nearest_neighbours(self.vectors, NEIGHBOURS)

    def rows_of(self, item_ids: Sequence[str]) -> Ints:
        return np.fromiter(map(self.rows.__getitem__, item_ids), np.intp)

    def embed(self, texts: Sequence[str]) -> Floats:
        """Vectors for queries, names and passages, comparable with the items'."""
        return self.space.embed(scan_texts(texts))

    def stems(self, text: str) -> list[str]:
        """A text's stems in reading order, and then its pairs of Chinese or Japanese characters."""
        scan = scan_texts([text])
        stems = [self.vocabulary.stem(spelling) for spelling in scan.spellings]
        return [stems[token] for token in scan.tokens] + scan.terms[len(stems) :]


@dataclass
class _Kept:
    understanding: Understanding | None = None
    items: dict[str, Item] = field(default_factory=dict)
    changes_left: float = 0
    lexicon: tuple[Dictionary, Languages, set[str]] | None = None
    shares: Floats | None = None


async def understand(session: Session, library: Library, *, refit: bool = False) -> Understanding:
    """The same object for as long as no item's words change. `refit` forgets earlier fits."""
    kept = session.cache(_Kept)
    old = kept.understanding
    if old and not refit and kept.items == library.items:
        kept.items = library.items.copy()  # the very same records compare fastest
        return old
    fresh = sorted(
        item_id
        for item_id, item in library.items.items()
        if (was := kept.items.get(item_id)) is not item
        and (not was or wording(was) != wording(item))
    )
    changes = len(fresh) + len(kept.items.keys() - library.items.keys())
    if refit or changes > kept.changes_left:
        old = None
    if old is None or changes:
        host = session.host
        if not kept.lexicon:
            await host.require("snowballstemmer")
            kept.lexicon = (
                Dictionary(await host.asset("dictionary.bin")),
                Languages(await host.asset("stop-words.toml")),
                set((await host.asset("junk-titles.txt")).decode().splitlines()),
            )
        dictionary, languages, junk = kept.lexicon
        ids = sorted(library.items)
        items = [library.items[item_id] for item_id in (fresh if old else ids)]
        vocabulary = old.vocabulary if old else Vocabulary(dictionary, languages)
        scan = scan_items(items, await _bodies(host, items), junk, vocabulary.knows)
        votes = languages.votes(scan)
        if not old or kept.shares is None:
            kept.shares = language_shares(votes)
        words = vocabulary.index(scan, row_languages(votes, kept.shares))
        space = old.space if old else Space(scan)
        vectors = space.embed(scan)
        if old:
            rows = old.rows | {item_id: len(old.ids) + n for n, item_id in enumerate(fresh)}
            order = np.fromiter(map(rows.__getitem__, ids), np.intp)
            words = words.after(old.words).take(order)
            vectors = np.concatenate([old.vectors, vectors])[order]
        kept.changes_left = kept.changes_left - changes if old else REFIT_SHARE * len(ids)
        old = kept.understanding = Understanding(ids, words, vectors, vocabulary, space)
    kept.items = library.items.copy()
    return old


async def _bodies(host: Host, items: Sequence[Item]) -> dict[str, str]:
    keys = {body_key(item.id): item.id for item in items if item.has_body}
    blobs = await host.load_blobs(list(keys)) if keys else {}
    return {keys[key]: json.decode(blob, type=Body).text for key, blob in blobs.items()}
