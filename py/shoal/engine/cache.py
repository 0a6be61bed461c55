"""What the worker has derived and may need again."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

Value = TypeVar("Value")


class Cache:
    """One value for each class or function that makes one.

    A value goes stale when the cache's owner is replaced, or when it is asked for with `inputs`
    that differ from those it was made with. Inputs that can change in place must be copies.
    """

    def __init__(self) -> None:
        self._entries: dict[object, tuple[object, Any]] = {}

    def __call__(self, make: Callable[..., Value], *arguments: Any, inputs: object = ()) -> Value:
        if self._is_stale(make, inputs):
            self._entries[make] = inputs, make(*arguments)
        value: Value = self._entries[make][1]
        return value

    async def load(
        self, make: Callable[..., Awaitable[Value]], *arguments: Any, inputs: object = ()
    ) -> Value:
        """The same, for a value that has to be waited for."""
        if self._is_stale(make, inputs):
            self._entries[make] = inputs, await make(*arguments)
        value: Value = self._entries[make][1]
        return value

    def take(self, kind: type[Value]) -> Value | None:
        """Remove and give a value that its user brings up to date and then hands to `keep`."""
        value: Value | None = self._entries.pop(kind, ((), None))[1]
        return value

    def keep(self, value: Value) -> Value:
        self._entries[type(value)] = (), value
        return value

    def only(self, *makers: object) -> "Cache":
        """Another, with what these have made."""
        other = Cache()
        other._entries = {make: entry for make, entry in self._entries.items() if make in makers}
        return other

    def clear(self) -> None:
        self._entries.clear()

    def _is_stale(self, make: object, inputs: object) -> bool:
        if make in self._entries and self._entries[make][0] != inputs:
            del self._entries[make]  # so that its memory serves the next
        return make not in self._entries
