"""New, empty groups draw the items that their names are true of, once the person has seen which."""

from collections.abc import Sequence
from functools import partial

from shoal.browser.dom import el
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.editor.rebase import as_previewed
from shoal.language.wording import counted
from shoal.model.library import Changes, Library
from shoal.protocol.jobs.groups import DRAW_ITEMS
from shoal.tree.groups import Tree
from shoal.ui.shell.dialogs import open_form
from shoal.ui.shell.notices import notify
from shoal.ui.shell.undo import offer_undo

MOST_LISTED = 600  # titles, shared among the groups
ABOUT = "If you cancel, these stay where they are, and what you have made stays empty."


def draw_items(edits: Edits, group_ids: Sequence[str]) -> None:
    """A step of its own, so that Undo puts the items back and keeps the groups."""

    async def work() -> None:
        _offer(edits, group_ids, await edits.worker.call(DRAW_ITEMS, list(group_ids)))

    edits.jobs.run("Finding what belongs there", work, cancellable=True)


def _offer(edits: Edits, group_ids: Sequence[str], changes: Changes) -> None:
    def move() -> None:
        if step := edits.edit("Fill new groups", partial(as_previewed, changes, base)):
            offer_undo(edits, f"Moved {items} in.", step)

    base, after = edits.library.copy(), edits.library.copy()
    after.apply(changes)
    tree, made = Tree(after), set(group_ids)
    tops = [key for key in tree.paths if key in made and made.isdisjoint(tree.children[key])]
    drawn = {key: tree.members(key) for key in tops if tree.size(key)}
    if not drawn:
        notify("No item fits yet. What you filed yourself stays where it is.")
        return
    items = counted(sum(map(len, drawn.values())), "item")
    most = max(MOST_LISTED // len(drawn), 1)
    lists = (_listing(base, after, key, keys, most, len(drawn) == 1) for key, keys in drawn.items())
    content = el("p", ABOUT), el("div", *lists, class_="checklist drawn")
    open_form(f"Move {items} in?", "Move them", move, *content)


def _listing(
    before: Library, after: Library, group: str, keys: list[str], most: int, is_open: bool
) -> Js:
    """Each title with the group that it would leave. The doubtful ones come first."""
    tree = Tree(before)
    keys = sorted(keys, key=lambda key: (not after.filings[key].doubtful, after.items[key].title))
    rows = [
        el(
            "div",
            el("span", after.items[key].title or after.items[key].url),
            el("small", tree.name(tree.group_of(key))),
        )
        for key in keys[:most]
    ]
    more = el("p", f"And {len(keys) - most:,} more.") if len(keys) > most else None
    summary = el("summary", f"{after.groups[group].label}: {counted(len(keys), 'item')}")
    return el("details", summary, *rows, more, open=is_open)
