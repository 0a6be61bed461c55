"""Editing and removing items."""

from collections.abc import Collection
from functools import partial
from time import time

from shoal.browser.dom import el
from shoal.editor.commands import items
from shoal.editor.edits import Edits
from shoal.editor.store import Diff
from shoal.language.wording import counted
from shoal.ui.shell.dialogs import labelled, open_form
from shoal.ui.shell.undo import offer_undo


def edit(edits: Edits, item_id: str) -> None:
    item = edits.library.items[item_id]
    title = el("input", type="text", value=item.title)
    tags = el("input", type="text", value=", ".join(item.tags))
    note = el("textarea", item.note, rows=4)

    def save() -> None:
        typed = {"title": title.value, "tags": tags.value, "note": note.value}
        edits.edit("Edit", partial(items.edit, item_id=item_id, **typed))

    fields = labelled("Title", title), labelled("Tags, with commas", tags), labelled("Note", note)
    open_form("Edit the item", "Save", save, *fields)


def remove(edits: Edits, item_ids: Collection[str], entries: Collection[str] = ()) -> None:
    def report(step: Diff) -> None:
        trashed, kept = len(step.after.removed), len(edits.library.items.keys() & item_ids)
        parts = [f"Moved {counted(trashed, 'item')} to the trash."] * bool(trashed)
        parts += [f"Removed here, but kept in another folder: {counted(kept, 'link')}."] * bool(
            kept
        )
        offer_undo(edits, " ".join(parts), step)

    command = partial(items.remove, item_ids=item_ids, now=int(time()), entry_ids=entries)
    edits.once_made(edits.reorganise("Remove", command), report)
