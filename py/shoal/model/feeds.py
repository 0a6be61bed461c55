"""Subscriptions."""

from shoal.model.record import Record


class Feed(Record, frozen=True):
    id: str
    url: str
    title: str
    folder: tuple[str, ...] = ()
