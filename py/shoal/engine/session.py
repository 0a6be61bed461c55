"""All that the worker keeps between jobs."""

from dataclasses import dataclass, field

from shoal.engine.cache import Cache
from shoal.engine.host import Host
from shoal.model.library import Library


@dataclass
class Session:
    """Everything here is derived, so the page cancels a job by replacing the worker.

    Jobs never change `library`: they return Changes, and the page sends back those it accepts.
    """

    host: Host
    library: Library = field(default_factory=Library)
    cache: Cache = field(default_factory=Cache)
