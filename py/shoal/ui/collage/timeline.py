"""Playing a collage's history, forwards and backwards."""

import asyncio

from shoal.boards.contents import last_step
from shoal.browser.dom import button, el, icon
from shoal.ui.cards.tool_buttons import tool
from shoal.ui.collage.agent import Agent
from shoal.ui.collage.scene import CollageScene
from shoal.ui.shell.failures import spawn

TICK_SECONDS = 0.1
MOST_TICKS = 200  # a longer history takes several steps a tick


class Timeline:
    def __init__(self, scene: CollageScene, agent: Agent) -> None:
        self._scene, self._agent = scene, agent
        self._direction, self._is_running = 0, False
        self._slider = el(
            "input", type="range", aria_label="Step of the history", on_input=self._scrub
        )
        self._buttons = {
            -1: tool("Play the history backwards", icon("rewind"), lambda: self._toggle(-1), False),
            1: tool("Play the history forwards", icon("play"), lambda: self._toggle(1), False),
        }
        self._now = button("Now", self._return)
        self.element = el(
            "div",
            *self._buttons.values(),
            self._slider,
            self._now,
            id="timeline",
            hidden=True,
        )
        scene.changed.listen(lambda _: self._show())

    def toggle(self) -> None:
        self.element.hidden = not self.element.hidden
        self._return()

    def _span(self) -> tuple[int, int, int]:
        """The first step, the one that is showing, and the last."""
        pieces, step = self._scene.pieces, self._scene.step
        first = min((p.moments[0].step for p in pieces.values()), default=1)
        last = last_step(pieces)
        return first - 1, last if step is None else step, last

    def _return(self) -> None:
        self._direction = 0
        self._scene.travel(None)

    def _scrub(self, _: object) -> None:
        step, self._direction = int(self._slider.value), 0
        self._agent.pause()
        self._scene.travel(step)

    def _toggle(self, direction: int) -> None:
        self._agent.pause()
        self._direction = 0 if direction == self._direction else direction
        first, step, last = self._span()
        self._scene.travel(first if self._direction > 0 and step == last else step)
        if not self._is_running:
            self._is_running = True
            spawn(self._play)

    async def _play(self) -> None:
        while self._direction:
            first, step, last = self._span()
            step += self._direction * ((last - first) // MOST_TICKS + 1)
            if not first < step < last:
                self._direction = 0
            self._scene.travel(max(step, first))
            await asyncio.sleep(TICK_SECONDS)
        self._is_running = False

    def _show(self) -> None:
        if not self.element.hidden:
            self._slider.min, step, self._slider.max = self._span()
            self._slider.value, self._now.disabled = step, self._scene.step is None
            for direction, play in self._buttons.items():
                play.ariaPressed = direction == self._direction
