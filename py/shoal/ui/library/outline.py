"""The outline: the whole library as a tree that a keyboard or a screen reader can work."""

from collections.abc import Callable

from shoal.browser.dom import el, on
from shoal.browser.ffi import Js
from shoal.editor.outline import Line, Outline
from shoal.editor.selection import Selection
from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Store
from shoal.ui.library.outline_rows import line_of, markup
from shoal.ui.library.row_window import RowWindow
from shoal.ui.shell.frames import Frames
from shoal.ui.shell.keys import chord

REACH = 200  # rows kept in the page on each side of the view


class OutlinePanel:
    def __init__(
        self, store: Store, selection: Selection, frames: Frames, holds_still: Callable[[], bool]
    ) -> None:
        """While `holds_still` is true, no row opens to show what was selected elsewhere."""
        self.chosen: Signal[None] = Signal()  # the person has selected a row
        self.opened: Signal[None] = Signal()  # and has asked for its item
        self._store, self._selection, self._frames = store, selection, frames
        self._holds_still = holds_still
        self._outline = Outline(store)
        self._lines: list[Line] = []
        self._cursor: Line | None = None
        self._is_choosing = self._should_follow = self._should_scroll = False
        self.element = el("div", id="outline", role="tree", tabindex=0, aria_label="Groups")
        self.element.ariaMultiSelectable = "true"
        self._window = RowWindow(self.element, self._markup, REACH)
        on(self.element, "click", self._on_click)
        on(self.element, "keydown", self._on_key)
        store.changed.listen(self._on_diff)
        selection.changed.listen(lambda _: self._on_selection())

    def _on_diff(self, diff: Diff) -> None:
        if diff.after.folders or diff.after.entries or diff.after.items:
            self._refresh()

    def _on_selection(self) -> None:
        self._should_follow = not self._is_choosing
        self._refresh()

    def _refresh(self) -> None:
        self._window.invalidate()
        self._frames.request(self._render)

    def _follow_selection(self) -> None:
        selection, tree = self._selection, self._store.tree
        if selection.group is not None:
            self._outline.reveal_group(selection.group)
            depth = max(len(tree.paths[selection.group]) - 1, 0)
            self._cursor, self._should_scroll = Line("group", selection.group, depth), True
        elif (item_id := selection.only) and not selection.entries:
            self._outline.reveal_item(item_id)
            depth = max(len(tree.paths[tree.group_of(item_id)]), 1)
            home = self._store.library.filings.get(item_id)
            self._cursor = Line("item", item_id, depth, home.id if home else "")
            self._should_scroll = True

    def _render(self) -> None:
        if self._should_follow and not self._holds_still():
            self._follow_selection()
        earlier, self._lines = self._lines, self._outline.lines()
        if self._lines and self._cursor not in self._lines:
            place = earlier.index(self._cursor) if self._cursor in earlier else 0
            self._cursor = self._lines[min(place, len(self._lines) - 1)]
        number = self._lines.index(self._cursor) if self._cursor in self._lines else None
        self.element.hidden = not self._lines
        self._window.draw(len(self._lines), number if self._should_scroll else None)
        if number is not None:
            self.element.setAttribute("aria-activedescendant", f"line-{number}")
        self._should_follow = self._should_scroll = False

    def _markup(self, number: int) -> str:
        line = self._lines[number]
        is_open = line.key in self._outline.open
        return markup(self._store, self._selection, line, number, is_open, line == self._cursor)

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
        selection, start = self._selection, self._cursor or line
        self._cursor, self._is_choosing = line, True
        self._outline.keep_open()
        library = self._store.library
        homes = (home.id for key in selection.keys for home in library.entries_of(key)[:1])
        chosen = set(selection.entries or homes)
        if line.kind == "item" and toggles:
            selection.select_entries(map(library.entries.__getitem__, chosen ^ {line.entry}))
        elif extends and start in self._lines:
            low, high = sorted((self._lines.index(start), self._lines.index(line)))
            chosen.update(row.entry for row in self._lines[low : high + 1] if row.entry)
            selection.select_entries(map(library.entries.__getitem__, chosen))
        elif line.kind == "group":
            selection.select(group=line.key)
            self.chosen.send(None)
        elif line.entry:
            selection.select_entries([library.entries[line.entry]])
            self.chosen.send(None)
        self._is_choosing = False
        self._refresh()

    def _activate(self, line: Line) -> None:
        if line.kind == "item":
            self._choose(line)
            self.opened.send(None)
        elif line.kind == "group":
            self._outline.toggle(line.key)
        elif line.kind == "more":
            self._outline.list_more(line.key)
        self._refresh()
