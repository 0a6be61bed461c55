"""What this tab has begun and not yet stored, which it must finish before another tab may write."""

from collections.abc import Callable

from msgspec import Struct

from shoal.editor.jobs import Jobs


class Readiness(Struct, frozen=True):
    is_ready: bool = False
    obstacle: str = ""  # with neither, it will be ready by itself


class WorkInHand:
    def __init__(self, jobs: Jobs) -> None:
        # Each gives a sentence on what only the person can finish, or nothing.
        self.obstacles: list[Callable[[], str]] = []
        # Each ends its work and keeps what it has. It returns True while that takes time.
        self.finishers: list[Callable[[], bool | None]] = []
        self._jobs = jobs

    def wrap_up(self) -> Readiness:
        """Call it until it is ready. Nothing is cut short while an obstacle would stay anyway."""
        if obstacle := " ".join(filter(None, (ask() for ask in self.obstacles))):
            return Readiness(obstacle=obstacle)
        waits = [finish() for finish in self.finishers]
        return Readiness(is_ready=self._jobs.is_idle and not any(waits))
