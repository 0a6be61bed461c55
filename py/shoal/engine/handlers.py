"""Which function does each job."""

from collections.abc import Callable, Coroutine
from typing import Any

from shoal.engine.session import Session
from shoal.protocol.job import Feature, Job, Request, Result

Handler = Callable[[Session, Request], Coroutine[Any, Any, Result]]

HANDLERS: dict[tuple[Feature, str], tuple[Job[Any, Any], Handler[Any, Any]]] = {}


def handles(
    job: Job[Request, Result],
) -> Callable[[Handler[Request, Result]], Handler[Request, Result]]:
    """Registers a handler. mypy checks that it takes the job's request and gives its result."""

    def register(handler: Handler[Request, Result]) -> Handler[Request, Result]:
        HANDLERS[job.feature, job.name] = job, handler
        return handler

    return register
