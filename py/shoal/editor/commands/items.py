"""Editing items, and the trash."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from shoal.model.card_index import CardIndex, cells_around
from shoal.model.cards import CELL_WIDTH, PLAIN, Card
from shoal.model.collages import FIRST_COLLAGE, Piece
from shoal.model.geometry import Box
from shoal.model.groups import TOP, UNSORTED, Filing, Group
from shoal.model.items import Item, Removal
from shoal.model.library import Changes, Library
from shoal.model.tree import Tree
from shoal.model.ways import WAY


def edit(library: Library, item_id: str, title: str, tags: str, note: str) -> Changes:
    """`tags` is as typed, with commas between."""
    item = library.items[item_id]
    named = tuple(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in tags.split(",")))))
    edited = replace(item, title=" ".join(title.split()), tags=named, note=note.strip())
    return Changes() if edited == item else Changes(items={item_id: replace(edited, edited=True)})


def remove(library: Library, item_ids: Iterable[str], now: int) -> Changes:
    items = {key: library.items[key] for key in item_ids if key in library.items}
    paths, way = Tree(library).paths, WAY.get(library).key
    left = {filing.group for key, filing in library.filings.items() if key not in items}
    standing = {step for group in left for step in paths[group]}
    pieces: defaultdict[str, list[Piece]] = defaultdict(list)
    for piece in library.pieces.values():
        pieces[piece.item].append(piece)

    def removal(item: Item) -> Removal:
        filing = library.filings.get(item.id, Filing())
        emptied = (library.groups[step] for step in paths[filing.group] if step not in standing)
        return Removal(
            now,
            item,
            filing.group,
            filing.by_person,
            filing.doubtful,
            tuple(group for group in emptied if not group.by_person),
            way,
            library.cards.get(item.id),
            tuple(pieces[item.id]),
        )

    return Changes(
        items=dict.fromkeys(items), removed={key: removal(item) for key, item in items.items()}
    )


def restore(library: Library, item_ids: Iterable[str]) -> Changes:
    """Back to its group, its place and its collages, as far as they are still there."""
    draft, taken = library.copy(), CardIndex()
    taken.update(library.cards)
    way = WAY.get(library).key
    for key in item_ids:
        if (removal := draft.removed.get(key)) and removal.item:
            del draft.removed[key]
            draft.items[key] = removal.item
            _bring_back_groups(draft, removal.emptied if removal.way == way else ())
            if removal.group in draft.groups or (removal.group == UNSORTED and removal.by_person):
                draft.filings[key] = Filing(removal.group, removal.by_person, removal.doubtful)
            if card := _card_back(draft, taken, removal):
                draft.cards[key] = card
                taken.update({key: card})
            draft.pieces |= {
                piece.key: piece
                for piece in removal.pieces
                if piece.collage in draft.collages or piece.collage == FIRST_COLLAGE.id
            }
    return draft.changes_from(library)


def empty_trash(library: Library) -> Changes:
    return Changes(removed={key: Removal(r.at) for key, r in library.removed.items() if r.item})


def forget_removed(library: Library) -> Changes:
    """Lets what was emptied from the trash be imported again."""
    return Changes(removed={key: None for key, r in library.removed.items() if not r.item})


def _bring_back_groups(draft: Library, groups: Iterable[Group]) -> None:
    for group in groups:
        if group.id not in draft.groups and (group.parent == TOP or group.parent in draft.groups):
            siblings = (other for other in draft.groups.values() if other.parent == group.parent)
            if all(other.name.casefold() != group.name.casefold() for other in siblings):
                draft.groups[group.id] = group


def _card_back(draft: Library, taken: CardIndex, removal: Removal) -> Card | None:
    """None leaves the place to the worker, as when the Map has been laid out afresh since."""
    if (card := removal.card) is None:
        return None
    if card.latched or card.style != PLAIN:
        moved = (replace(card, x=x, y=y) for x, y in cells_around(card.x, card.y))
        return next(each for each in chain([card], moved) if not taken.within(each))
    near = taken.within(Box(card.x, card.y, card.width, card.height).grown(CELL_WIDTH))
    is_home = bool(removal.emptied) or any(
        draft.filings.get(key, Filing()).group == removal.group for key in near
    )
    return card if is_home and removal.group in draft.groups and not taken.within(card) else None
