"""Filling a collage's pool from its source."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec import json

from shoal.engine.collage.element_index import ElementIndex
from shoal.engine.collage.elements import choose_elements
from shoal.engine.collage.importance import item_weights
from shoal.engine.collage.interest import Taste
from shoal.engine.collage.pool import Pool, candidates_of
from shoal.engine.search.hits import find
from shoal.engine.session import Session
from shoal.model.boards import pieces_of
from shoal.model.collages import Collage
from shoal.model.items import Body, Element, Item, body_key
from shoal.model.library import Library
from shoal.model.privacy import WEB_IMAGES
from shoal.model.tree import Tree

# The newest so many. At a card a second they last for hours, and a step's time stays bounded.
MOST_ITEMS, MOST_DOCUMENTS = 20_000, 400


@dataclass
class _Documents:
    elements: dict[str, dict[int, Element]] = field(default_factory=dict)
    links: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class _Kept:
    inputs: tuple[object, ...] = ()
    pool: Pool | None = None
    taste: Taste | None = None


async def pool_of(session: Session, element_index: ElementIndex, collage: Collage) -> Pool:
    """Made anew whenever the library changes, which is how new entries and pages join it."""
    kept, documents = element_index.library_index.cache(_Kept), session.cache(_Documents)
    library, source = session.library, collage.source
    web_images = WEB_IMAGES.get(library)
    filed = (library.filings, library.groups) if source.kind == "group" else ({}, {})
    inputs = collage.id, source, web_images
    if not kept.pool or kept.inputs != (*inputs, library.items, *filed):
        items = sorted(_members(element_index, collage), key=lambda i: (-(i.date or i.added), i.id))
        del items[MOST_ITEMS:]
        await _read_documents(session, documents, [item for item in items if item.has_body])
        candidates = [
            piece
            for item in sorted(items, key=lambda item: item.id)
            for piece in candidates_of(
                collage.id, item, documents.elements.get(item.id, {}), web_images
            )
        ]
        is_junk = element_index.library_index.is_blank[
            element_index.library_index.rows_of([i.id for i in items])
        ]
        kept.pool = Pool(candidates, items, item_weights(items, documents.links, is_junk))
        kept.taste = None
        kept.inputs = *inputs, library.items.copy(), *(table.copy() for table in filed)
    pool, taste = kept.pool, element_index.taste()
    if taste is not kept.taste:
        rows = element_index.library_index.rows_of([piece.item for piece in pool.candidates])
        pool.weigh(
            taste.appeal(
                element_index.vectors(pool.candidates),
                element_index.library_index.words.counts[rows],
            )
        )
        kept.taste = taste
    return pool


def _members(element_index: ElementIndex, collage: Collage) -> list[Item]:
    items, source = element_index.library.items, collage.source
    match source.kind:
        case "group":
            return [items[item_id] for item_id in _group_members(element_index.library, collage)]
        case "search":
            rows = find(element_index.library_index, element_index.library, source.key).rows
            return [items[element_index.library_index.ids[row]] for row in rows]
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
    unread = {body_key(i.id): i.id for i in items[:MOST_DOCUMENTS] if i.id not in kept.links}
    for key, blob in (await session.host.load_blobs(list(unread)) if unread else {}).items():
        body = json.decode(blob, type=Body)
        kept.elements[unread[key]] = choose_elements(body)
        kept.links[unread[key]] = [link.url for link in body.links]
