"""How the page names work for the worker."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

Request = TypeVar("Request")
Result = TypeVar("Result")


class Feature(Enum):
    """The worker imports a feature's handlers on first use, so an unused one costs no time."""

    INDEX = auto()
    IMPORTS = auto()
    GROUPS = auto()
    REVIEW = auto()
    SEARCH = auto()
    COLLAGE = auto()
    WEB = auto()


@dataclass(frozen=True)
class Job(Generic[Request, Result]):
    """Work that the page calls for and one handler in `shoal.engine` does."""

    feature: Feature
    name: str  # unique within the feature
    request: type[Request]
    result: type[Result]
    # Such a job runs beside the others, so its request holds all that it needs of the library,
    # and its result holds no Changes. It is repeated if Cancel replaces the worker meanwhile.
    only_fetches: bool = False
