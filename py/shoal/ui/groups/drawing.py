"""New, empty groups draw the items that their names are about."""

from collections.abc import Sequence

from shoal.editor.edits import Edits
from shoal.language.wording import counted
from shoal.protocol.jobs.groups import DRAW_ITEMS
from shoal.ui.shell.notices import notify
from shoal.ui.shell.undo import offer_undo


def draw_items(edits: Edits, group_ids: Sequence[str]) -> None:
    """A step of its own, so that Undo puts the items back and keeps the groups."""

    async def work() -> None:
        changes = await edits.worker.call(DRAW_ITEMS, list(group_ids))
        count = sum(bool(f and f.group in group_ids) for f in changes.entries.values())
        if not count:
            notify("No item fits yet. What you filed yourself stays where it is.")
        elif step := edits.store.commit(changes, "Fill new groups"):
            offer_undo(edits, f"Moved {counted(count, 'item')} in.", step)

    edits.jobs.run("Finding what belongs there", work, cancellable=True)
