"""The peak memory of the browser's tabs, workers included."""

from contextlib import suppress
from threading import Event, Thread
from time import sleep

import psutil

INTERVAL = 0.1  # seconds


class MemoryWatch:
    """Samples the resident size of the largest renderer process that this process started."""

    def __init__(self) -> None:
        self._peak = 0
        self._stopped = Event()
        self._renderers = []
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if "--type=renderer" in " ".join(child.cmdline()):
                    self._renderers.append(child)
        Thread(target=self._watch, daemon=True).start()

    def take_peak(self) -> float:
        """In megabytes, since it was last taken."""
        sleep(2 * INTERVAL)
        peak, self._peak = self._peak, 0
        return peak / 1e6

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        while not self._stopped.wait(INTERVAL):
            for renderer in self._renderers:
                with suppress(psutil.Error):
                    self._peak = max(self._peak, renderer.memory_info().rss)
