"""Filling a collage's pool from its source."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec import json

from shoal.boards.contents import pieces_of
from shoal.engine.collage.element_index import ElementIndex
from shoal.engine.collage.elements import choose_elements
from shoal.engine.collage.importance import item_weights
from shoal.engine.collage.interest import Taste
from shoal.engine.collage.pool import Pool, candidates_of
from shoal.engine.library_index import LibraryIndex
from shoal.engine.search.hits import search
from shoal.engine.session import Session
from shoal.model.collages import Collage
from shoal.model.items import Body, Element, Item
from shoal.model.library import Library
from shoal.model.settings import WEB_IMAGES
from shoal.numerics.arrays import Floats
from shoal.tree.groups import Tree

# The newest so many. At a card a second they last for hours, and a step's time stays bounded.
MOST_ITEMS, MOST_DOCUMENTS = 20_000, 400


@dataclass
class _Documents:
    elements: dict[str, dict[int, Element]] = field(default_factory=dict)
    links: dict[str, list[str]] = field(default_factory=dict)
    fetched: dict[str, int] = field(default_factory=dict)  # as each item said when it was read


async def pool_of(session: Session, element_index: ElementIndex, collage: Collage) -> Pool:
    """Made anew whenever the library changes, which is how new entries and pages join it."""
    library, library_index = session.library, element_index.library_index
    filed = (dict(library.filings), dict(library.groups)) if collage.source.kind == "group" else ()
    inputs = collage.id, collage.source, WEB_IMAGES.get(library), library.items.copy(), filed
    pool = await library_index.cache.load(_filled, session, library_index, collage, inputs=inputs)
    taste = element_index.taste()
    pool.weigh(library_index.cache(_appeal, element_index, pool, taste, inputs=(pool, taste)))
    return pool


async def _filled(session: Session, library_index: LibraryIndex, collage: Collage) -> Pool:
    documents, web_images = session.cache(_Documents), WEB_IMAGES.get(session.library)
    members = await _members(session, library_index, collage)
    items = sorted(members, key=lambda item: (-(item.date or item.added), item.id))[:MOST_ITEMS]
    await _read_documents(session, documents, [item for item in items if item.body])
    candidates = [
        piece
        for item in sorted(items, key=lambda item: item.id)
        for piece in candidates_of(
            collage.id, item, documents.elements.get(item.id, {}), web_images
        )
    ]
    is_junk = library_index.is_blank[library_index.rows_of([item.id for item in items])]
    return Pool(candidates, items, item_weights(items, documents.links, is_junk))


def _appeal(element_index: ElementIndex, pool: Pool, taste: Taste) -> Floats:
    library_index = element_index.library_index
    rows = library_index.rows_of([piece.item for piece in pool.candidates])
    return taste.appeal(element_index.vectors(pool.candidates), library_index.words.counts[rows])


async def _members(session: Session, library_index: LibraryIndex, collage: Collage) -> list[Item]:
    items, source = session.library.items, collage.source
    match source.kind:
        case "group":
            return [items[item_id] for item_id in _group_members(session.library, collage)]
        case "search":
            found = await search(session, library_index, source.key)
            return [items[library_index.ids[row]] for row in found.rows]
        case "feeds":
            news = (item for item in items.values() if item.kind == "entry" or item.hops)
            return [item for item in news if item.added >= source.since]
    return list(items.values())


def _group_members(library: Library, collage: Collage) -> list[str]:
    """Re-clustering the Map replaces groups. The collage then follows most of its own items."""
    tree, group = Tree(library), collage.source.key
    if group not in tree.paths:
        own = pieces_of(library, collage.id).values()
        holders = Counter(step for p in own for step in tree.paths[tree.group_of(p.item)])
        if not holders:
            return []
        group = max(sorted(holders), key=lambda step: holders[step] ** 2 / tree.size(step))
    return tree.members(group)


async def _read_documents(session: Session, kept: _Documents, items: list[Item]) -> None:
    changed = [item for item in items[:MOST_DOCUMENTS] if kept.fetched.get(item.id) != item.fetched]
    unread = {item.body: item.id for item in changed}
    for key, blob in (await session.host.load_blobs(list(unread)) if unread else {}).items():
        body = json.decode(blob, type=Body)
        kept.elements[unread[key]] = choose_elements(body)
        kept.links[unread[key]] = [link.url for link in body.links]
    kept.fetched |= {item.id: item.fetched for item in changed}
