"""All that the worker keeps between jobs."""

import asyncio
from dataclasses import dataclass, field

from shoal.engine.cache import Cache
from shoal.engine.host import Host
from shoal.model.library import Library
from shoal.protocol.mirror import Inbox


@dataclass
class Session:
    """None of the person's data is only here, so the page may replace the worker.

    Jobs never change `library`: they return Changes, and the page sends back those it accepts.
    """

    host: Host
    library: Library = field(default_factory=Library)
    cache: Cache = field(default_factory=Cache)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)  # held by the job that uses `library`
    inbox: Inbox = field(default_factory=Inbox)
    # When each site was last asked. It outlasts a job, as the sites' limits do.
    last_requests: dict[str, float] = field(default_factory=dict)
