"""How the page names work for the worker."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Request = TypeVar("Request")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Job(Generic[Request, Result]):
    """A coroutine function `(session, request) -> result` in `shoal.engine`, with its types.

    The worker imports the handler's module on first use, so unused features cost no time, and
    decodes the request by the handler's annotation.
    """

    handler: str  # "module.function"
    request: type[Request]
    result: type[Result]


class RefusalError(Exception):
    """An expected failure, whose message is written for the person."""
