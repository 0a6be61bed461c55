"""The review of likely duplicates."""

from functools import partial
from time import time

from shoal.browser.dom import el, on
from shoal.browser.ffi import Js
from shoal.editor.commands.duplicates import likely_duplicates, merge_duplicates
from shoal.model.items import Item
from shoal.model.wording import counted
from shoal.ui.app import App
from shoal.ui.shell.dialogs import open_dialog, open_form
from shoal.ui.shell.undo import offer_undo

TITLE = "Likely duplicates"
MOST_SHOWN = 300
ABOUT = (
    "These addresses differ only in scheme, www, final slash, tracking or fragment. The chosen one "
    "gains the others' folders, tags and notes, and they go to the trash."
)


def review_duplicates(app: App) -> None:
    everything = likely_duplicates(app.library)
    if not everything:
        open_dialog(TITLE, el("p", "No two bookmarks look like the same page."))
        return
    sets = everything[:MOST_SHOWN]
    blocks = [_block(number, items) for number, items in enumerate(sets)]
    every = el("input", type="checkbox", checked=True)

    def tick_all(_: Js) -> None:
        for block in blocks:
            block.querySelector("[type=checkbox]").checked = every.checked

    def merge() -> None:
        chosen = [
            [(kept := block.querySelector("[type=radio]:checked").value)]
            + [item.id for item in items if item.id != kept]
            for block, items in zip(blocks, sets, strict=True)
            if block.querySelector("[type=checkbox]").checked
        ]
        if chosen:
            command = partial(merge_duplicates, sets=chosen, now=int(time()))
            text = f"Merged {counted(len(chosen), 'set')} of duplicates."
            offer_undo(app, app.edit("Merge duplicates", command), text)

    on(every, "change", tick_all)
    more = f" of {len(everything):,}; open this again for the rest" if everything != sets else ""
    summary = el("label", every, f" All {counted(len(sets), 'set')}{more}")
    listing = el("div", *blocks, class_="checklist")
    dialog = open_form(TITLE, "Merge the ticked", merge, el("p", ABOUT), summary, listing)
    dialog.classList.add("wide")


def _block(number: int, items: list[Item]) -> Js:
    title = el("label", el("input", type="checkbox", checked=True), el("b", items[0].label))
    addresses = (
        el(
            "label",
            el("input", type="radio", name=f"keep-{number}", value=item.id, checked=not place),
            el("span", item.url),
        )
        for place, item in enumerate(items)
    )
    return el("fieldset", el("legend", title), *addresses)
