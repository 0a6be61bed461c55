"""Making one of two entries of a link, and one of a folder and its copy."""

from collections import Counter

from msgspec.structs import replace

from shoal.model.folders import Entry, Folder
from shoal.model.rules import both_texts
from shoal.tree.draft import TreeDraft
from shoal.tree.moving import joined, merge_folders


def join_entries(draft: TreeDraft, kept: Entry, other: Entry) -> None:
    """The kept one has its own place and title, and both descriptions."""
    item = draft.library.items.get(kept.item)
    usual = item.text if item else ""
    text = both_texts(*(usual if each.text is None else each.text for each in (kept, other)))
    both = replace(joined(kept, other), title=kept.title, order=kept.order)
    draft.drop(other, heir=kept.id)
    draft.put(replace(both, text=None if text == usual else text))


def merge_copy(draft: TreeDraft, copy_id: str, original_id: str) -> None:
    """What only the copy has goes where the links beside it are in the original."""
    entries, copied = draft.library.entries, [draft.library.folders[copy_id], *draft.below(copy_id)]
    ids = {node.id for node in copied}
    there = {
        sameness(node): node.id
        for node in reversed(draft.below(original_id))
        if isinstance(node, Entry) and not node.is_separator and node.id not in ids
    }
    for folder in (node for node in reversed(copied) if isinstance(node, Folder)):
        own, homes = [n for n in draft.inside(folder.id) if isinstance(n, Entry)], Counter[str]()
        for entry in own:
            if kept := entries.get(there.get(sameness(entry), "")):
                join_entries(draft, kept, entry)
                homes[kept.parent] += 1
        draft.drop(*(entry for entry in own if entry.is_separator and homes))
        home = max(sorted(homes), key=homes.__getitem__, default="")
        is_last = not any(isinstance(node, Folder) for node in draft.inside(folder.id))
        if folder.id != copy_id and is_last and 2 * homes[home] >= max(len(own), 1):
            merge_folders(draft, folder.id, home)
    merge_folders(draft, copy_id, original_id)


def sameness(entry: Entry) -> tuple[object, ...]:
    """Two entries can be one only if this is equal."""
    return entry.item or entry.url, entry.uses
