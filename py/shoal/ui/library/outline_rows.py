"""The outline's rows as markup: a thousand built element by element would stall the page."""

from html import escape

from shoal.browser.ffi import Js
from shoal.editor.outline import Line, label_of
from shoal.editor.selection import Selection
from shoal.editor.store import Store
from shoal.model.folders import UNSORTED
from shoal.ui.library.icons import icon_markup
from shoal.ui.map.colours import colour_of_group

MOST_CHARACTERS = 300


def markup(
    store: Store, selection: Selection, line: Line, number: int, is_open: bool, has_cursor: bool
) -> str:
    state = " data-cursor" if has_cursor else ""
    if line.kind == "group":
        is_selected = line.key == selection.group
        state += f' aria-expanded="{str(is_open).lower()}"'
        content = (
            f'<span class="icon icon-chevron"></span>'
            f'<span class="dot" style="background:{colour_of_group(store, line.key)}"></span>'
            f'<span class="name">{escape(store.tree.name(line.key))}</span> '
            f'<span class="count">{len(store.tree.entries(line.key)):,}</span>'
        )
    else:
        is_selected = line.kind == "item" and selection.has(line.key, line.entry)
        item = store.library.items[line.key] if line.kind == "item" else None
        entry = store.library.entries.get(line.entry)
        label = label_of(store.library, entry) if entry else "Show more…"
        content = f'<span class="name">{escape(label[:MOST_CHARACTERS])}</span>'
        if item:
            content = icon_markup(store, item) + content
        if item and item.kind == "record":  # the row is too narrow for both title and authors
            state += f' title="{escape(item.source)}"'
        if item and item.is_new:
            content += ' <span class="badge">New</span>'
    is_movable = bool(line.entry) or (line.kind == "group" and line.key != UNSORTED)
    return (
        f'<div role="treeitem" id="line-{number}" aria-level="{line.depth + 1}"{state}'
        f' aria-selected="{str(is_selected).lower()}" draggable="{str(is_movable).lower()}"'
        f' data-kind="{line.kind}" data-key="{escape(line.key)}" data-entry="{escape(line.entry)}"'
        f' style="--depth:{line.depth}">'
        f"{content}</div>"
    )


def line_of(element: Js) -> Line | None:
    """The row that holds an element."""
    row = element.closest("[role=treeitem]") if element else None
    if not row:
        return None
    return Line(row.dataset.kind, row.dataset.key, int(row.ariaLevel) - 1, row.dataset.entry)
