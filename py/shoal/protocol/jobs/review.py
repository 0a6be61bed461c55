"""The jobs that bring the proposals up to date."""

from shoal.model.library import Changes
from shoal.model.record import Record
from shoal.protocol.job import Feature, Job


class MovedItems(Record, frozen=True):
    group: str
    items: tuple[str, ...]


PROPOSE = Job(Feature.REVIEW, "propose", bool, Changes)
# Proposes that items like those just moved should follow them.
PROPOSE_SIMILAR = Job(Feature.REVIEW, "propose_similar", MovedItems, Changes)
