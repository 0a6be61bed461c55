"""What naming needs of one language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from shoal.groups.names.topics import Topics
from shoal.numerics.arrays import Floats


@dataclass(frozen=True, eq=False)
class NamingLanguage:
    embed: Callable[[Sequence[str]], Floats]
    topics: Topics
    last_resort: str
