"""The jobs of the collage's agent."""

from msgspec import Struct

from shoal.model.collages import Collage
from shoal.model.library import Changes
from shoal.model.record import Record
from shoal.protocol.job import Feature, Job

AGENT_TIMING = "Collage agent"  # the name of the worker's time in the browser's User Timing


class Subject(Record, frozen=True):
    """A card on a board."""

    collage: str
    key: str = ""


class Progress(Struct):
    changes: Changes
    waiting: int  # candidates left in the pool
    seconds: float  # that the worker took


class CardCluster(Record, frozen=True):
    name: str
    keys: tuple[str, ...]


class Heat(Record, frozen=True):
    """The field for one card, a byte a cell, row by row: 0 repels most and 255 attracts most."""

    cells: bytes
    label: str


class Tie(Record, frozen=True):
    """What relates a card to one of its neighbours."""

    key: str
    label: str
    strength: float  # Eq. 1, from 0 to 1
    features: tuple[str, ...]  # the strongest first
    words: tuple[str, ...]


STEP = Job(Feature.COLLAGE, "step", str, Progress)
FILL = Job(Feature.COLLAGE, "fill", str, Progress)
RECLUSTER = Job(Feature.COLLAGE, "recluster", str, Changes)
RESIZE = Job(Feature.COLLAGE, "resize", Collage, Changes)
FIND_CLUSTERS = Job(Feature.COLLAGE, "find_clusters", str, list[CardCluster])
SHOW_FIELD = Job(Feature.COLLAGE, "show_field", Subject, Heat)  # with no key, for the next card
WHY_HERE = Job(Feature.COLLAGE, "why_here", Subject, list[Tie])
LEARNT_WORDS = Job(Feature.COLLAGE, "learnt_words", int, list[tuple[str, float]])  # so many of them
