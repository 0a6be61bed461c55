"""The answer to "Why here?": in the details panel, and as numbers on the neighbours it names."""

from functools import partial
from math import tau

from shoal.browser.dom import button, el
from shoal.browser.ffi import Js
from shoal.language.wording import shorten
from shoal.protocol.jobs.collage import WHY_HERE, Subject, Tie
from shoal.ui.board.surface import Surface, font
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.shell.panels import Details
from shoal.ui.shell.theme import Theme

MOST_LABEL = 80  # characters


class WhyHere:
    def __init__(self, active_board: ActiveBoard, details: Details, theme: Theme) -> None:
        self._active_board, self._canvas = active_board, active_board.canvas
        self._details, self._theme = details, theme
        self._subject: Subject | None = None
        self._ties: list[Tie] = []
        self._details.add(self._section, order=5)
        self._canvas.painting.listen(self._paint)

    def ask(self, key: str) -> None:
        subject, edits = Subject(self._active_board.board, key), self._active_board.edits

        async def work() -> None:
            self._ties, self._subject = await edits.worker.call(WHY_HERE, subject), subject
            self._details.set_open(True)
            self._details.refresh()
            self._canvas.refresh()

        self._active_board.scene.selection.select([key])
        edits.jobs.run("", work)

    @property
    def _applies(self) -> bool:
        selected = Subject(self._active_board.board, self._active_board.scene.selection.only or "")
        return self._active_board.is_showing and self._subject == selected

    def _section(self) -> Js | None:
        if not self._applies:
            return None
        ties = el("ol", *map(self._row, self._ties), class_="ties")
        lead = "Its most related neighbours:" if self._ties else "No other card is near."
        is_latched = any(card.latched for card in self._active_board.cards().values())
        lead = "It is latched here. " * is_latched + lead
        return el("section", el("h2", "Why here?"), el("p", lead, class_="faint"), ties)

    def _row(self, tie: Tie) -> Js:
        label = shorten(tie.label, MOST_LABEL)
        reasons = [f"{tie.strength:.0%} related", ", ".join(tie.features).lower()]
        shared = el("small", "Shared: ", el("b", ", ".join(tie.words))) if tie.words else None
        link = button(label, partial(self.ask, tie.key), class_="plain", dir="auto")
        return el("li", link, el("small", " by ".join(filter(None, reasons))), shared)

    def _paint(self, surface: Surface) -> None:
        if not self._applies or self._canvas.router.gesture:
            return
        pen, cards, theme = surface.pen, self._active_board.scene.cards, self._theme
        surface.use_screen_units()
        pen.save()
        pen.font, pen.textAlign, pen.textBaseline = font(11, 650), "center", "middle"
        pen.strokeStyle, pen.lineWidth = theme.accent, 1.25
        for number, tie in enumerate(self._ties, 1):
            if card := cards.get(tie.key):
                (x, y), zoom = surface.camera.to_screen(card.x, card.y), surface.camera.zoom
                pen.strokeRect(x, y, card.width * zoom, card.height * zoom)
                pen.beginPath()
                pen.arc(x, y, 8, 0, tau)
                pen.fillStyle = theme.accent
                pen.fill()
                pen.fillStyle = theme.card
                pen.fillText(str(number), x, y + 0.5)
        pen.restore()
