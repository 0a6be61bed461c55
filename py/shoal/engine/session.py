"""All that the worker keeps between jobs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from shoal.engine.host import Host
from shoal.model.library import Library

Kept = TypeVar("Kept")


class Cache(dict[object, Any]):
    def __call__(self, kind: Callable[..., Kept], *arguments: object) -> Kept:
        """Its one instance of a class, made on first use."""
        if kind not in self:
            self[kind] = kind(*arguments)
        kept: Kept = self[kind]
        return kept


@dataclass
class Session:
    """Everything here is derived, so the page cancels a job by replacing the worker.

    Jobs never change `library`: they return Changes, and the page sends back those it accepts.
    """

    host: Host
    library: Library = field(default_factory=Library)
    cache: Cache = field(default_factory=Cache)
