"""Making one item of two, and giving a link another address."""

from msgspec.structs import replace

from shoal.model.folders import FIRMNESS, UNSORTED, Entry
from shoal.model.items import Item
from shoal.model.library import Changes
from shoal.model.record import make_id
from shoal.model.rules import merged
from shoal.tree.draft import TreeDraft
from shoal.tree.moving import joined
from shoal.tree.trash import remove_items


def change_address(draft: TreeDraft, item_id: str, url: str, now: int) -> None:
    """An item's id follows from its address, so another item takes this one's place."""
    library, new_id = draft.library, make_id(url)
    if new_id != item_id:
        if new_id not in library.items:
            new = replace(library.items[item_id], id=new_id, url=url)
            draft.apply(Changes(items={new_id: new}, removed={new_id: None}, heirs={new_id: None}))
        merge_items(draft, new_id, item_id, now)


def merge_items(draft: TreeDraft, kept_id: str, other_id: str, now: int) -> None:
    """The kept item gains all that the other had, its entries too. The other goes to the trash."""
    library = draft.library
    kept, other = library.items[kept_id], library.items[other_id]
    both = merged(kept, other, are_two=True)
    entries = [
        _handed_to(both, entry, item)
        for item in (kept, other)
        for entry in library.entries_of(item.id)
    ]
    entries.sort(key=lambda e: (e.group == UNSORTED, -FIRMNESS[e.placed], e.is_extra))
    changes = _once_in_each_folder(entries)
    changes.items[kept_id], changes.heirs[other_id] = both, kept_id
    if entries and entries[0].id in {entry.id for entry in library.entries_of(other_id)}:
        changes.cards[kept_id] = library.cards.get(other_id)
    pieces = (replace(piece, item=kept_id) for piece in draft.pieces_of(other_id))
    changes.pieces = {piece.key: piece for piece in pieces if piece.key not in library.pieces}
    remove_items(draft, [other_id], now)
    draft.apply(changes)


def _handed_to(both: Item, entry: Entry, item: Item) -> Entry:
    """It keeps the title that it showed, unless that was none or the person has written one."""
    title = item.title if entry.title is None else entry.title
    is_kept = title not in (both.title, item.url) and "title" not in both.edited
    return replace(entry, item=both.id, title=title if is_kept else entry.title)


def _once_in_each_folder(entries: list[Entry]) -> Changes:
    """The first is the home. One that the person put in no folder is no reason for a second."""
    changes, kept = Changes(), dict[tuple[object, ...], Entry]()
    for entry in entries:
        is_filed = entry.by_person and entry.group != UNSORTED
        spot = (entry if is_filed else entries[0]).parent, entry.uses
        if first := kept.get(spot):
            changes.entries[entry.id], changes.heirs[entry.id] = None, first.id
            entry = replace(joined(first, entry), title=first.title, is_extra=first.is_extra)
        else:
            entry = replace(entry, is_extra=bool(kept))
        kept[spot] = changes.entries[entry.id] = entry
    return changes
