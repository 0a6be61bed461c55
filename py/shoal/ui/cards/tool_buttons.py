"""The buttons for some cards."""

from collections.abc import Callable
from functools import partial

from shoal.boards.contents import MAP
from shoal.browser.dom import Child, button, el, icon
from shoal.browser.ffi import Js
from shoal.editor.commands.cards import Cards
from shoal.editor.signal import Signal
from shoal.model.cards import COLOURS
from shoal.model.interest import INTEREST
from shoal.ui.board.lettering import FACES, FONT_SIZES, SWATCHES, font_size
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.why import WhyHere
from shoal.ui.cards.writing import Writing


def tool(label: str, face: Child, action: Callable[[], object], is_on: bool | None = None) -> Js:
    return button(face, action, class_="plain", aria_label=label, title=label, aria_pressed=is_on)


class ToolButtons:
    def __init__(self, active_board: ActiveBoard, writing: Writing, why: WhyHere) -> None:
        self.changed: Signal[None] = Signal()
        self._active_board, self._writing, self._why = active_board, writing, why
        self._is_styling = False

    def rows(self, cards: Cards) -> list[Js]:
        rows = [self._main(cards), *([self._styles(cards)] if self._is_styling else [])]
        return [el("div", *row, class_="tool-row", aria_live="off") for row in rows]

    def _main(self, cards: Cards) -> list[Js]:
        active_board, keys, marks = (
            self._active_board,
            [*cards],
            INTEREST.get(self._active_board.library),
        )
        levels = [
            mark.level if (mark := marks.get(active_board.piece(k).element_key)) else 0
            for k in keys
        ]
        is_latched = all(card.latched for card in cards.values())
        row = [
            tool(
                "Interest up",
                icon("up"),
                partial(active_board.show_interest, 1, keys),
                min(levels) > 0,
            ),
            tool("Neutral interest", icon("neutral"), partial(active_board.show_interest, 0, keys)),
            tool(
                "Interest down",
                icon("down"),
                partial(active_board.show_interest, -1, keys),
                max(levels) < 0,
            ),
            el("hr"),
            tool("Latch", icon("latch"), partial(active_board.latch, keys), is_latched),
            tool("Style", icon("style"), self._toggle_styles, self._is_styling),
        ]
        if active_board.board != MAP:
            row.append(
                tool("Bring to front", icon("front"), partial(active_board.bring_to_front, keys))
            )
        if len(keys) == 1:
            if self._writing.wording(*keys) is not None:
                row.append(tool("Edit text", icon("write"), partial(self._writing.edit, *keys)))
            row.append(tool("Why here?", icon("why"), partial(self._why.ask, *keys)))
            if active_board.link(*keys):
                row.append(tool("Open link", icon("outward"), partial(active_board.open, *keys)))
        removing = "Move to the trash" if active_board.board == MAP else "Take off the collage"
        return [*row, el("hr"), tool(removing, icon("bin"), partial(self._remove, keys))]

    def _styles(self, cards: Cards) -> list[Js]:
        restyle, first = partial(self._active_board.restyle, [*cards]), next(iter(cards.values()))
        style, size = (
            first.style,
            font_size(first, bool(self._active_board.piece(next(iter(cards))).passage)),
        )
        row = []
        for number, (name, swatch) in enumerate(zip(COLOURS, SWATCHES, strict=True)):
            dot = el("span", class_="swatch", style=f"background:{swatch or 'none'}")
            row.append(
                tool(
                    f"Colour: {name}", dot, partial(restyle, colour=number), style.colour == number
                )
            )
        smaller = max((step for step in FONT_SIZES if step < size), default=size)
        larger = min((step for step in FONT_SIZES if step > size), default=size)
        row.append(el("span", class_="gap"))
        row.append(tool("Smaller text", "A−", partial(restyle, font_size=smaller)))
        row.append(tool("Larger text", "A+", partial(restyle, font_size=larger)))
        for face, family in FACES.items():
            sample = el("span", "Aa", style=f"font-family:{family}")
            row.append(
                tool(f"Font: {face}", sample, partial(restyle, face=face), style.face == face)
            )
        if any(self._active_board.piece(key).image for key in cards):
            blend = partial(restyle, blended=not style.blended)
            row.append(tool("Blend the picture", icon("blend"), blend, style.blended))
        return row

    def _toggle_styles(self) -> None:
        self._is_styling = not self._is_styling
        self.changed.send(None)

    def _remove(self, keys: list[str]) -> None:
        self._active_board.scene.selection.select(keys)
        self._active_board.scene.remove_selected()
