"""The words that the person's interest has taught the agent."""

from shoal.browser.dom import button, el, fill
from shoal.editor.edits import Edits
from shoal.model.interest import INTEREST
from shoal.protocol.jobs.collage import LEARNT_WORDS
from shoal.ui.shell.views import COLLAGE_VIEW, Views

WORDS_SHOWN = 24
HINT = "Mark a card up or down, and the agent brings more or fewer like it."


class LearntWords:
    def __init__(self, edits: Edits, views: Views) -> None:
        self._edits, self._views = edits, views
        self._shown: object = ()
        self._words = el("div", class_="chips", id="learnt-words")
        self._reset = button("Reset", self._forget, class_="plain", aria_label="Reset interest")
        self.element = el(
            "section", el("header", el("h3", "Your interests"), self._reset), self._words
        )
        edits.jobs.before_ready.append(self._catch_up)

    def _forget(self) -> None:
        self._edits.edit("Reset interest", lambda _: INTEREST.change({}))

    async def _catch_up(self) -> None:
        edits = self._edits
        stored = edits.library.settings.get(INTEREST.key)
        if self._views.current != COLLAGE_VIEW or stored == self._shown:
            return
        self._shown, self._reset.disabled = stored, not INTEREST.get(edits.library)
        words = [] if self._reset.disabled else await edits.worker.call(LEARNT_WORDS, WORDS_SHOWN)
        chips = [
            el(
                "span",
                f"{'+' if weight > 0 else '−'} {word}",
                class_="chip liked" if weight > 0 else "chip",
            )
            for word, weight in words
        ]
        fill(self._words, *chips or [el("small", HINT)])
