"""The bar above a collage that starts and stops the agent."""

from shoal.browser.dom import button, el, fill, find, icon
from shoal.editor.commands.collages import change_collage
from shoal.editor.edits import Edits
from shoal.editor.store import Diff
from shoal.language.wording import counted
from shoal.ui.cards.tool_buttons import tool
from shoal.ui.collage.agent import Agent
from shoal.ui.collage.scene import CollageScene
from shoal.ui.collage.timeline import Timeline
from shoal.ui.shell.frames import Frames

RATES = (0.2, 0.5, 1, 2, 5)  # cards a second
HINT = "Press Play, and cards arrive one by one and gather by topic. Fill brings them all at once."
NOTHING = {
    "library": "Nothing here can become a card yet. Add files or feeds.",
    "group": "This collage's group holds no items. New… starts a collage from elsewhere.",
    "search": "Nothing was found for “{}”. New… starts a collage from another search.",
    "feeds": "No feed has brought an entry yet. Add a feed, or refresh the ones that you have.",
}


class Controls:
    def __init__(self, edits: Edits, frames: Frames, scene: CollageScene, agent: Agent) -> None:
        self._edits, self._scene, self._agent = edits, scene, agent
        self._timeline = Timeline(scene, agent)
        self._play = button("", agent.toggle, class_="primary", id="play")
        self._is_playing: bool | None = None
        rates = (el("option", f"{rate:g}/s", value=f"{rate:g}") for rate in RATES)
        self._rate = el(
            "select",
            *rates,
            aria_label="Cards a second",
            title="Cards a second",
            on_change=self._on_rate,
        )
        self._history = tool("History", icon("history"), self._toggle_history, False)
        self._count = el("small", id="card-count")
        self._hint = el("p", id="collage-hint", class_="faint")
        bar = el(
            "div",
            self._play,
            tool("One card", icon("step"), agent.step),
            self._rate,
            button("Fill", agent.fill, class_="plain"),
            button("Re-cluster", agent.recluster, class_="plain"),
            self._history,
            self._count,
            self._timeline.element,
            id="collage-controls",
        )
        find("#above-stage").append(bar)
        find("#board-view").append(self._hint)
        edits.store.changed.listen(self._on_diff)
        scene.changed.listen(lambda _: frames.request(self._show))
        agent.changed.listen(lambda _: frames.request(self._show))
        self._show()

    def _show(self) -> None:
        agent, count = self._agent, len(self._scene.cards)
        if self._is_playing != agent.is_playing:  # replacing it under a press would lose the click
            self._is_playing, word = agent.is_playing, "Pause" if agent.is_playing else "Play"
            fill(self._play, icon(word.lower()), word)
        self._rate.value = f"{self._scene.collage.rate:g}"
        waiting = "" if agent.waiting is None else f" · {agent.waiting:,} waiting"
        self._count.textContent = counted(count, "card") + waiting
        self._hint.hidden = bool(self._scene.pieces)
        source = self._scene.collage.source
        if not self._edits.library.items:
            self._hint.textContent = NOTHING["library"]
        else:
            why_empty = NOTHING[source.kind].format(source.key)
            self._hint.textContent = why_empty if agent.waiting == 0 else HINT

    def _on_diff(self, diff: Diff) -> None:
        if diff.origin != "agent" and diff.after.pieces and not self._scene.pieces:
            self._agent.waiting = None  # an emptied board's cards are back in the pool

    def _on_rate(self, _: object) -> None:
        rate = float(self._rate.value)
        self._edits.edit("Rate", lambda library: change_collage(library, self._scene.id, rate=rate))

    def _toggle_history(self) -> None:
        self._timeline.toggle()
        self._history.ariaPressed = not self._timeline.element.hidden
