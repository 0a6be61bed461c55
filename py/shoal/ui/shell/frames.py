"""Repaints at most once a frame."""

from collections.abc import Callable
from time import monotonic

import js

from shoal.browser.ffi import breathe, once

UNFINISHED = object()  # what a painter returns to be called again, after the browser has had a turn
LONGEST_SECONDS = 0.02  # after which the browser gets one


class Frames:
    def __init__(self) -> None:
        self._due: dict[Callable[[], object], None] = {}
        self._is_requested = False

    def request(self, paint: Callable[[], object]) -> None:
        self._due[paint] = None
        if not self._is_requested:
            self._is_requested = True
            js.requestAnimationFrame(once(self._on_frame))

    async def flush(self) -> None:
        """Paint now: a hidden tab gets no frames."""
        end = monotonic() + LONGEST_SECONDS
        for paint in list(self._due):
            while paint in self._due:
                if monotonic() > end:
                    await breathe()
                    end = monotonic() + LONGEST_SECONDS
                elif self._run(paint):
                    break

    def _on_frame(self, _: float) -> None:
        if js.document.body.dataset.state == "loading":  # unseen, and loading ends in a flush
            js.requestAnimationFrame(once(self._on_frame))
            return
        self._is_requested = False
        for paint in list(self._due):
            self._run(paint)

    def _run(self, paint: Callable[[], object]) -> bool:
        del self._due[paint]
        if not (is_finished := paint() is not UNFINISHED):
            self.request(paint)
        return is_finished


def prefers_stillness() -> bool:
    return bool(js.matchMedia("(prefers-reduced-motion: reduce)").matches)


def eased(share: float) -> float:
    """How far a movement that starts and ends gently has come, after this share of its time."""
    return share * share * (3 - 2 * share)
