"""A part of the page that is imported and built on first use."""

from collections.abc import Callable
from typing import Generic, TypeVar

Part = TypeVar("Part")


class Lazy(Generic[Part]):
    """Unlike a cached value the part has state and listeners, so it is never made again."""

    def __init__(self, build: Callable[[], Part]) -> None:
        self.built: Part | None = None
        self._build = build

    def __call__(self) -> Part:
        if self.built is None:
            self.built = self._build()
        return self.built
