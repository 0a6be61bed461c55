"""The answer to "Why here?": in the details panel, and as lines to the neighbours it names."""

from functools import partial

from shoal.browser.dom import button, el
from shoal.browser.ffi import Js
from shoal.model.geometry import centre
from shoal.model.steering import WHY_HERE, Subject, Tie
from shoal.ui.board.surface import Surface
from shoal.ui.editing.desk import Desk

MOST_LABEL = 80  # characters


class Why:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._app = desk, desk.app
        self._subject: Subject | None = None
        self._ties: list[Tie] = []
        self._app.details.add(self._section, order=5)
        self._app.board.painting.listen(self._paint)

    def ask(self, key: str) -> None:
        subject, app = Subject(self._desk.board, key), self._app

        async def work() -> None:
            self._ties, self._subject = await app.worker.call(WHY_HERE, subject), subject
            app.details.set_open(True)
            app.details.refresh()
            app.board.refresh()

        self._desk.scene.selection.select([key])
        app.jobs.run("", work)

    @property
    def _applies(self) -> bool:
        desk = self._desk
        return desk.is_showing and self._subject == Subject(
            desk.board, desk.scene.selection.only or ""
        )

    def _section(self) -> Js | None:
        if not self._applies:
            return None
        ties = el("ol", *map(self._row, self._ties), class_="ties")
        lead = "Its most related neighbours:" if self._ties else "No other card is near."
        is_latched = any(card.latched for card in self._desk.cards().values())
        lead = "It is latched here. " * is_latched + lead
        return el("section", el("h2", "Why here?"), el("p", lead, class_="faint"), ties)

    def _row(self, tie: Tie) -> Js:
        label = tie.label if len(tie.label) <= MOST_LABEL else tie.label[:MOST_LABEL] + "…"
        reasons = [f"{tie.strength:.0%} related", ", ".join(tie.features).lower()]
        shared = el("small", "Shared: ", el("b", ", ".join(tie.words))) if tie.words else None
        link = button(label, partial(self.ask, tie.key), class_="plain", dir="auto")
        return el("li", link, el("small", " by ".join(filter(None, reasons))), shared)

    def _paint(self, surface: Surface) -> None:
        if not self._applies or self._app.board.hand.gesture:
            return
        pen, cards, camera = surface.pen, self._desk.scene.cards, surface.camera
        surface.use_screen_units()
        pen.strokeStyle = pen.fillStyle = self._app.theme.accent + "aa"
        for own in self._desk.cards().values():
            for tie in (tie for tie in self._ties if tie.key in cards):
                end = camera.to_screen(*centre(cards[tie.key]))
                pen.beginPath()
                pen.moveTo(*camera.to_screen(*centre(own)))
                pen.lineTo(*end)
                pen.lineWidth = 1 + 4 * tie.strength
                pen.stroke()
                pen.beginPath()
                pen.arc(*end, 4.5, 0, 7)
                pen.fill()
