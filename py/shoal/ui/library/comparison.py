"""What a step changes, beside the tree that it leaves."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from shoal.browser.dom import button, el, on
from shoal.browser.ffi import Js
from shoal.editor.change_list import ChangeLine, ChangeList
from shoal.language.wording import counted
from shoal.model.folders import MAIN, ROOTS, Entry, Folder, Node
from shoal.model.sources import Snapshot

Value = TypeVar("Value")
PAGE = 200  # rows that are listed at a time
MOST_LOOSE_SHOWN = 8


def panes(changes: ChangeList, after: Snapshot, top: str = MAIN) -> Js:
    """Of the tree, only what is inside `top` is shown."""
    lines = list(changes.lines())
    folders = sum(isinstance(n, Folder) and n.id not in ROOTS for n in after.below(top))
    return el(
        "div",
        _pane("Changes", "", _paged(lines, _line) or [el("p", "None")]),
        _pane("After", counted(folders, "folder"), _inside(after, top)),
        class_="panes",
    )


def _pane(title: str, count: str, rows: list[Js]) -> Js:
    listing = el("div", *rows, class_="folder-tree", tabindex=0)
    return el("section", el("h3", title, " ", el("small", count)), listing, aria_label=title)


def _line(line: ChangeLine) -> Js:
    def detail(pair: tuple[str, str]) -> Js:
        return el("p", el("span", pair[0]), el("mark", pair[1]))

    heading = line.place, el("mark", line.news)
    if not line.details:
        return el("div", *heading, class_="unopened")
    return _opening(heading, lambda: _paged(line.details, detail))


def _inside(tree: Snapshot, folder_id: str) -> list[Js]:
    """A long run of loose links would push a root's folders out of sight, so it is one row."""

    def row(nodes: list[Node]) -> Js:
        if nodes[1:]:
            heading = "Links in no folder ", el("small", f"{len(nodes):,}")
            return _opening(heading, lambda: _paged([[node] for node in nodes], row))
        if isinstance(node := nodes[0], Folder):
            heading = f"{node.label} ", el("small", f"{len(tree.links(node.id)):,}")
            return _opening(heading, lambda: _inside(tree, node.id))
        return el("hr") if node.is_separator else el("p", el("span", node.title or node.url))

    rows: list[list[Node]] = []
    for is_loose, run in groupby(tree.children[folder_id], _is_loose):
        nodes = list(run)
        rows += [nodes] if is_loose and len(nodes) > MOST_LOOSE_SHOWN else ([n] for n in nodes)
    return _paged(rows, row)


def _is_loose(node: Node) -> bool:
    return isinstance(node, Entry) and bool(node.item) and not node.group


def _paged(values: Sequence[Value], row: Callable[[Value], Js]) -> list[Js]:
    rows = list(map(row, values[:PAGE]))
    if rest := values[PAGE:]:
        more: Js = button(
            f"{len(rest):,} more", lambda: more.replaceWith(*_paged(rest, row)), class_="plain"
        )
        rows.append(more)
    return rows


def _opening(heading: Sequence[Js], rows: Callable[[], list[Js]]) -> Js:
    """Its content is built when it is first opened."""
    details = el("details", el("summary", *heading))
    on(details, "toggle", lambda _: details.append(el("div", *rows())), once=True)
    return details
