"""What Sammon's circles and Dendro's nodes have in common: each stands for a part of the hits."""

from abc import ABC, abstractmethod

from shoal.browser.ffi import Js
from shoal.editor.search.labels import Disc
from shoal.editor.search.trail import Part
from shoal.language.wording import counted
from shoal.ui.search.delegation import number_at
from shoal.ui.search.figure import Figure
from shoal.ui.search.shapes import flag
from shoal.writers.markup import Markup, tag


class PartsDrawing(ABC):
    """Hover opens the pop-up, a click lists the part, Shift selects, a double click drills down."""

    def __init__(self, figure: Figure) -> None:
        self.figure, self.explorer, self.theme = figure, figure.explorer, figure.theme
        self.parts: list[Part] = []
        self.discs: list[Disc] = []
        figure.listen(self, "pointerover", self._on_over)
        figure.listen(self, "focusin", self._on_over)
        figure.listen(self, "pointerleave", self._on_leave)
        figure.listen(self, "click", self._on_click)
        figure.listen(self, "dblclick", self._on_double_click)
        figure.listen(self, "keydown", self._on_key)

    @abstractmethod
    def draw(self, width: int, height: int) -> Markup: ...

    def shape(self, number: int, *content: Markup | None) -> Markup:
        part = self.parts[number]
        return tag(
            "g",
            *content,
            flag(self.discs[number], self.theme),
            role="button",
            tabindex=0,
            aria_label=f"{part.name}, {counted(len(part.hits), 'item')}",
            data_part=number,
        )

    def mark(self) -> None:
        results, selected = self.explorer.results, self.explorer.selection.keys
        for shape in self.figure.find_all(".shown, [aria-pressed=true]"):
            self._mark(shape, is_shown=False, is_selected=False)
        for number, part in enumerate(self.parts):
            is_shown = bool(results.shown and results.shown.hits == part.hits)
            if (
                is_selected := results.is_selected(results.as_listed(part).hits, selected)
            ) or is_shown:
                shape = self.figure.find(f'[data-part="{number}"]')
                self._mark(shape, is_shown=is_shown, is_selected=is_selected)

    def _mark(self, shape: Js, *, is_shown: bool, is_selected: bool) -> None:
        shape.classList.toggle("shown", is_shown)
        shape.ariaPressed = is_selected
        shape.querySelector(":scope > .flag").setAttribute(
            "display", "inline" if is_selected else "none"
        )

    def _on_over(self, event: Js) -> None:
        if (number := number_at(event, "part")) is None:
            self.figure.popup.hide_soon()
        else:
            self.figure.origins[self.explorer.trail.depth] = self.discs[number].centre
            self.figure.popup.open_part(self.parts[number], self.discs[number], self.discs)

    def _on_leave(self, event: Js) -> None:
        if event.pointerType != "touch":  # a finger leaves after every tap
            self.figure.popup.hide_soon()

    def _on_click(self, event: Js) -> None:
        if (number := number_at(event, "part")) is None:
            self.explorer.show(None)
        elif event.shiftKey or event.ctrlKey or event.metaKey:
            self.explorer.toggle_selected(self.parts[number])
        else:
            self.explorer.show(self.parts[number])

    def _on_double_click(self, event: Js) -> None:
        if (number := number_at(event, "part")) is not None and len(self.parts[number].hits) > 1:
            self.explorer.drill(self.parts[number])

    def _on_key(self, event: Js) -> None:
        actions = {"Enter": self.explorer.show, " ": self.explorer.toggle_selected}
        if event.key == "Escape":
            event.preventDefault()
            self.figure.popup.hide()
        elif event.key in actions and (number := number_at(event, "part")) is not None:
            event.preventDefault()
            actions[event.key](self.parts[number])
