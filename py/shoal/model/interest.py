"""The interest that the person has shown in elements of a collage."""

from shoal.model.record import Record
from shoal.model.settings import Setting

STRONGEST_INTEREST = 3  # clicks, up or down


class Mark(Record, frozen=True):
    """Interest in an element. It keeps the words, so that it outlasts a feed's entry."""

    text: str
    level: int


INTEREST = Setting("interest", dict[str, Mark], {})  # by element key
