"""Editing items, and the trash."""

from collections.abc import Iterable

from msgspec.structs import replace

from shoal.model.items import Removal
from shoal.model.library import Changes, Library
from shoal.model.rules import union
from shoal.tree.draft import TreeDraft, drafted
from shoal.tree.snapshots import forget_links
from shoal.tree.trash import remove_items, restore_items

restore = drafted(restore_items)


def edit(library: Library, item_id: str, title: str, tags: str, note: str) -> Changes:
    """`tags` is as typed, with commas between."""
    item, changes = library.items[item_id], Changes()
    named = tuple(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in tags.split(",")))))
    typed = {"title": " ".join(title.split()), "tags": named, "note": note.strip()}
    if written := {name: value for name, value in typed.items() if value != getattr(item, name)}:
        changes.items[item_id] = replace(item, edited=union(item.edited, tuple(written)), **written)
    for home in library.entries_of(item_id)[:1]:
        if "title" in written and home.title is not None:
            changes.entries[home.id] = replace(home, title=None)
    return changes


@drafted
def remove(
    draft: TreeDraft, item_ids: Iterable[str], now: int, entry_ids: Iterable[str] = ()
) -> None:
    """Where the person chose only some of an item's entries, the item stays with its others."""
    library, chosen = draft.library, set(entry_ids)
    entries = [library.entries[key] for key in chosen if key in library.entries]
    staying = {
        key
        for key in {entry.item for entry in entries}
        if any(entry.id not in chosen for entry in library.entries_of(key))
    }
    draft.drop(*(entry for entry in entries if entry.item in staying or not entry.item))
    remove_items(draft, (key for key in item_ids if key not in staying), now)


def empty_trash(library: Library) -> Changes:
    held = {key: removal for key, removal in library.removed.items() if removal.item}
    changes = forget_links(library, set(held))
    changes.removed = {key: Removal(removal.at) for key, removal in held.items()}
    return changes


def forget_removed(library: Library) -> Changes:
    """Lets what was emptied from the trash be imported again."""
    gone = [key for key, removal in library.removed.items() if not removal.item]
    return Changes(removed=dict.fromkeys(gone), heirs=dict.fromkeys(library.heirs.keys() & gone))
