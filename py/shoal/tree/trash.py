"""Taking items out of the tree, and putting them back as they were."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from shoal.boards.card_index import CardIndex, cells_around
from shoal.model.cards import CELL_WIDTH, PLAIN, Card
from shoal.model.collages import FIRST_COLLAGE
from shoal.model.folders import MAIN, ROOTS, Entry, lineage
from shoal.model.geometry import Box
from shoal.model.items import Removal
from shoal.model.library import Changes, Library
from shoal.tree.draft import TreeDraft


def remove_items(draft: TreeDraft, item_ids: Iterable[str], now: int) -> None:
    library, changes = draft.library, Changes()
    for key in filter(library.items.__contains__, item_ids):
        entries, pieces = library.entries_of(key), tuple(draft.pieces_of(key))
        steps = (step for entry in entries for step in lineage(library.folders, entry.parent)[1:])
        around = (library.folders[step] for step in dict.fromkeys(steps))
        folders = tuple(folder for folder in around if not folder.by_person)
        changes.removed[key] = Removal(
            now, library.items[key], entries, folders, library.cards.get(key), pieces
        )
        changes.items[key] = changes.cards[key] = None
        changes.entries |= {entry.id: None for entry in entries}
        changes.pieces |= {piece.key: None for piece in pieces}
    draft.apply(changes)


def restore_items(draft: TreeDraft, item_ids: Iterable[str]) -> None:
    """Back to their folders, their places and their collages, as far as those are still there."""
    library, taken = draft.library, CardIndex()
    taken.update(library.cards)
    had = set(library.folders)
    for key in item_ids:
        if (removal := library.removed.get(key)) and removal.item:
            bring_back(draft, key)
            homes = _bring_back_folders(draft, removal)
            draft.put(*(_entry_back(draft, entry, homes) for entry in removal.entries))
            if card := _card_back(library, taken, key, removal.card, had):
                draft.apply(Changes(cards={key: card}))
                taken.update({key: card})


def bring_back(draft: TreeDraft, item_id: str) -> None:
    """The item alone, with no entry. Once the trash is emptied, this only lets it be added."""
    removal, collages = draft.library.removed[item_id], {*draft.library.collages, FIRST_COLLAGE.id}
    draft.apply(
        Changes(
            items={item_id: removal.item},
            removed={item_id: None},
            heirs={item_id: None},
            pieces={piece.key: piece for piece in removal.pieces if piece.collage in collages},
        )
    )


def forget_folders(draft: TreeDraft, around: str = MAIN) -> None:
    """Once Shoal's groups are made anew, what comes back from the trash is filed anew too."""

    def is_affected(removal: Removal) -> bool:
        return any(around == MAIN or draft.is_within(f.parent, around) for f in removal.folders)

    removed = draft.library.removed.items()
    draft.apply(Changes(removed={k: replace(r, folders=()) for k, r in removed if is_affected(r)}))


def _bring_back_folders(draft: TreeDraft, removal: Removal) -> dict[str, str]:
    """Return what each is now, which may be one that has taken its name."""
    library, homes = draft.library, dict[str, str]()
    for folder in removal.folders:
        if parent := homes.get(folder.parent) or library.heir(library.folders, folder.parent):
            folder = replace(folder, parent=parent)
            heir = library.heir(library.folders, folder.id)
            if not (home := heir or draft.named(folder.above, folder.name)):
                draft.put(folder)
            homes[folder.id] = home or folder.id
    return homes


def _entry_back(draft: TreeDraft, entry: Entry, homes: dict[str, str]) -> Entry:
    library = draft.library
    parent = homes.get(entry.parent) or library.heir(library.folders, entry.parent)
    if entry.id in library.entries:  # it went to the item that this one was merged into
        entry = replace(entry, id=draft.free_id(entry.id))
    if parent == entry.parent or (parent and parent not in ROOTS):
        return replace(entry, parent=parent)
    return replace(entry, parent=MAIN, order=0, placed="given" if entry.is_extra else "waiting")


def _card_back(
    library: Library, taken: CardIndex, item_id: str, card: Card | None, had: set[str]
) -> Card | None:
    """None leaves the place to the worker, as when the Map has been laid out afresh since."""
    if card is None:
        return None
    if card.latched or card.style != PLAIN:
        moved = (replace(card, x=x, y=y) for x, y in cells_around(card.x, card.y))
        return next(each for each in chain([card], moved) if not taken.within(each))
    if not (home := library.filings.get(item_id)) or taken.within(card):
        return None
    near = taken.within(Box(card.x, card.y, card.width, card.height).grown(CELL_WIDTH))
    groups = {library.filings[key].group for key in near if key in library.filings}
    return card if home.parent not in had or home.group in groups else None
