"""A way of organising that is not in use, kept to be switched back to."""

from shoal.model.cards import Card
from shoal.model.groups import Filing, Group
from shoal.model.record import Record


class Arrangement(Record, frozen=True):
    groups: dict[str, Group] = {}
    filings: dict[str, Filing] = {}
    cards: dict[str, Card] = {}
