"""Tells listeners that something happened."""

from collections.abc import Callable
from typing import Generic, TypeVar

Event = TypeVar("Event")


class Signal(Generic[Event]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[Event], object]] = []

    def listen(self, listener: Callable[[Event], object]) -> None:
        """If an event is being sent, it hears that too: an event may bring a feature to life."""
        self._listeners.append(listener)

    def send(self, event: Event) -> None:
        """A listener that fails keeps no other from hearing, since one of them may be saving."""
        faults = []
        for listener in self._listeners:
            try:
                listener(event)
            except Exception as fault:
                faults.append(fault)
        if faults:
            raise faults[0]
