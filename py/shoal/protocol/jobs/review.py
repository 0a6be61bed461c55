"""The jobs that bring the proposals up to date."""

from shoal.model.library import Changes
from shoal.model.record import Record
from shoal.protocol.job import Feature, Job


class MovedItems(Record, frozen=True):
    group: str
    items: tuple[str, ...]


class Tidiness(Record, frozen=True):
    folders: int
    empty: int
    repeats: int
    loose: int
    depth: int


class Forecast(Record, frozen=True):
    now: Tidiness
    after: Tidiness


# The tree now, and if all proposals were accepted but those with these keys.
FORECAST = Job(Feature.REVIEW, "forecast", frozenset[str], Forecast)
PROPOSE = Job(Feature.REVIEW, "propose", bool, Changes)
# Proposes that items like those just moved should follow them.
PROPOSE_SIMILAR = Job(Feature.REVIEW, "propose_similar", MovedItems, Changes)
