"""Making one bookmark of two, and giving a bookmark another address."""

from msgspec.structs import replace

from shoal.editor.commands.items import remove
from shoal.model.groups import UNSORTED, Filing
from shoal.model.items import Item
from shoal.model.library import Changes, Library
from shoal.model.record import make_id
from shoal.model.sameness import joined


def merge_duplicate(library: Library, kept_id: str, other_id: str, now: int) -> Changes:
    """The kept bookmark gains all that the other had, and the other goes to the trash."""
    return _merge(library, library.items[kept_id], library.items[other_id], now)


def change_address(library: Library, item_id: str, url: str, now: int) -> Changes:
    """An item's id follows from its address, so another item takes this one's place."""
    old, new_id = library.items[item_id], make_id(url)
    if new_id == item_id:
        return Changes()
    new = replace(old, id=new_id, url=url, has_body=False, image="")  # blobs belong to an id
    changes = _merge(library, library.items.get(new_id, new), old, now)
    if new_id in library.removed:
        changes.removed[new_id] = None
    return changes


def _merge(library: Library, kept: Item, other: Item, now: int) -> Changes:
    changes, filings = remove(library, [other.id], now), library.filings
    both = joined(kept, other)
    if _firmness(filings.get(other.id)) > _firmness(filings.get(kept.id)):
        both = replace(both, places=joined(other, kept).places, order=other.order)
        changes.filings[kept.id] = filings[other.id]
        changes.cards[kept.id] = library.cards.get(other.id)
    changes.items[kept.id] = replace(
        both,
        note="\n\n".join(dict.fromkeys(item.note for item in (kept, other) if item.note)),
        starred=kept.starred or other.starred,
    )
    pieces = (replace(p, item=kept.id) for p in library.pieces.values() if p.item == other.id)
    changes.pieces = {piece.key: piece for piece in pieces if piece.key not in library.pieces}
    return changes


def _firmness(filing: Filing | None) -> tuple[bool, ...]:
    """A place that the person chose counts for more than one that Shoal did."""
    return () if filing is None else (filing.group != UNSORTED, filing.by_person)
