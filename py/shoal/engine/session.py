"""All that the worker keeps between jobs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from shoal.engine.host import Host
from shoal.model.library import Library

Cache = TypeVar("Cache")


@dataclass
class Session:
    """Everything here is derived, so the page cancels a job by replacing the worker.

    Jobs never change `library`: they return Changes, and the page sends back those it accepts.
    """

    host: Host
    library: Library = field(default_factory=Library)
    _caches: dict[object, Any] = field(default_factory=dict)

    def cache(self, kind: Callable[[], Cache]) -> Cache:
        """The session's one instance of a class, made on first use."""
        if kind not in self._caches:
            self._caches[kind] = kind()
        cached: Cache = self._caches[kind]
        return cached
