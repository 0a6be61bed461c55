"""The outline: the whole library as a tree that a keyboard or a screen reader can work."""

from shoal.browser.dom import el, on
from shoal.browser.ffi import Js, options
from shoal.editor.outline import Line, Outline
from shoal.editor.store import Diff
from shoal.ui.app import App
from shoal.ui.library.outline_rows import line_of, markup
from shoal.ui.map.view import open_selected, reveal_selected
from shoal.ui.shell.keys import chord


def install(app: App) -> None:
    app.sidebar.add_tab("Groups", _OutlinePanel(app).element, order=10)


class _OutlinePanel:
    def __init__(self, app: App) -> None:
        self._app = app
        self._outline = Outline(app.store)
        self._lines: list[Line] = []
        self._rows: list[str] = []
        self._cursor: Line | None = None
        self._is_choosing = False
        self._should_scroll = False
        self.element = el("div", id="outline", role="tree", tabindex=0, aria_label="Groups")
        self.element.ariaMultiSelectable = "true"
        on(self.element, "click", self._on_click)
        on(self.element, "keydown", self._on_key)
        app.store.changed.listen(self._on_diff)
        app.selection.changed.listen(lambda _: self._follow_selection())

    def _on_diff(self, diff: Diff) -> None:
        if diff.after.groups or diff.after.filings or diff.after.items:
            self._refresh()

    def _refresh(self) -> None:
        self._app.frames.request(self._render)

    def _follow_selection(self) -> None:
        selection, tree = self._app.selection, self._app.store.tree
        if not self._is_choosing:
            if selection.group is not None:
                self._outline.reveal_group(selection.group)
                depth = max(len(tree.paths[selection.group]) - 1, 0)
                self._cursor, self._should_scroll = Line("group", selection.group, depth), True
            elif item_id := selection.only:
                self._outline.reveal_item(item_id)
                depth = max(len(tree.paths[tree.group_of(item_id)]), 1)
                self._cursor, self._should_scroll = Line("item", item_id, depth), True
        self._refresh()

    def _render(self) -> None:
        earlier, self._lines = self._lines, self._outline.lines()
        if self._lines and self._cursor not in self._lines:
            place = earlier.index(self._cursor) if self._cursor in earlier else 0
            self._cursor = self._lines[min(place, len(self._lines) - 1)]
        rows = [
            markup(self._app, line, number, line.key in self._outline.open, line == self._cursor)
            for number, line in enumerate(self._lines)
        ]
        if len(earlier) == len(rows):
            self._patch(rows)
        else:
            self.element.innerHTML = "".join(rows)
        self._rows = rows
        self.element.hidden = not rows
        if self._cursor in self._lines:
            number = self._lines.index(self._cursor)
            self.element.setAttribute("aria-activedescendant", f"line-{number}")
            if self._should_scroll:
                self.element.children[number].scrollIntoView(options(block="nearest"))
        self._should_scroll = False

    def _patch(self, rows: list[str]) -> None:
        for number, (old, new) in enumerate(zip(self._rows, rows, strict=True)):
            if old != new:
                self.element.children[number].outerHTML = new

    def _on_click(self, event: Js) -> None:
        if (line := line_of(event.target)) is None:
            return
        is_double = event.detail > 1  # no dblclick comes, as the first click replaces the row
        if is_double or line.kind == "more" or event.target.classList.contains("icon-chevron"):
            self._activate(line)
        else:
            self._choose(line, extends=event.shiftKey, toggles=event.ctrlKey or event.metaKey)

    def _on_key(self, event: Js) -> None:
        line, lines, key = self._cursor, self._lines, chord(event)
        if line is None or line not in lines:
            return
        place = lines.index(line)
        is_open = line.kind == "group" and line.key in self._outline.open
        steps = {"ArrowDown": place + 1, "ArrowUp": place - 1, "Home": 0, "End": len(lines) - 1}
        if event.key in steps:
            target = lines[min(max(steps[event.key], 0), len(lines) - 1)]
            if key.startswith("Ctrl+"):
                self._cursor = target
            else:
                self._choose(target, extends=event.shiftKey)
        elif key == "Enter" or (key == "ArrowLeft" and is_open):
            self._activate(line)
        elif key == "ArrowRight":
            if line.kind == "group" and not is_open:
                self._activate(line)
        elif key == "ArrowLeft":
            parents = [above for above in lines[:place] if above.depth < line.depth]
            self._choose(parents[-1] if parents else line)
        elif event.key == " ":
            self._choose(line, toggles=True)
        else:
            return
        event.preventDefault()
        self._should_scroll = True
        self._refresh()

    def _choose(self, line: Line, *, extends: bool = False, toggles: bool = False) -> None:
        selection, start = self._app.selection, self._cursor or line
        self._cursor, self._is_choosing = line, True
        if line.kind == "item" and toggles:
            selection.toggle(line.key)
        elif extends and start in self._lines:
            low, high = sorted((self._lines.index(start), self._lines.index(line)))
            between = (row.key for row in self._lines[low : high + 1] if row.kind == "item")
            selection.select(selection.keys.union(between))
        elif line.kind != "more":
            is_group = line.kind == "group"
            selection.select([] if is_group else [line.key], line.key if is_group else None)
            reveal_selected(self._app)
        self._is_choosing = False
        self._refresh()

    def _activate(self, line: Line) -> None:
        if line.kind == "item":
            self._choose(line)
            open_selected(self._app)
        elif line.kind == "group":
            self._outline.toggle(line.key)
        else:
            self._outline.list_more(line.key)
        self._refresh()
