"""How the person steers the agent, and the jobs that it does."""

from msgspec import Struct

from shoal.model.cards import Card
from shoal.model.collages import FIRST_COLLAGE, Collage, Piece, Rule
from shoal.model.jobs import Job
from shoal.model.library import Changes, Library
from shoal.model.record import Record
from shoal.model.settings import AS_PUBLISHED, Setting

STRONGEST_INTEREST = 3  # clicks, up or down
AGENT_TIMING = "Collage agent"  # the name of the worker's time in the browser's User Timing
MAP = ""  # in place of a collage's id


class Mark(Record, frozen=True):
    """Interest in an element. It keeps the words, so that it outlasts a feed's entry."""

    text: str
    level: int


INTEREST = Setting("interest", dict[str, Mark], {})  # by element key
WEB_IMAGES = Setting("web_images", bool, False)


def express_interest(library: Library, pieces: list[Piece], change: int) -> Changes:
    """One click up (1) or down (-1) on each piece, or back to neutral (0)."""
    marks = dict(INTEREST.get(library))
    for piece in pieces:
        before = marks.pop(piece.element_key, None)
        level = change + (before.level if before and change * before.level > 0 else 0)
        if level:
            item = library.items[piece.item]
            words = (piece.text or item.text, item.label, *item.tags)
            level = max(-STRONGEST_INTEREST, min(level, STRONGEST_INTEREST))
            marks[piece.element_key] = Mark("\n".join(words), level)
    return INTEREST.change(marks) if marks != INTEREST.get(library) else Changes()


def rule_of(library: Library, collage: Collage) -> Rule:
    return "published" if AS_PUBLISHED.get(library) else collage.rule


def collage_of(library: Library, collage_id: str) -> Collage:
    return library.collages.get(collage_id, FIRST_COLLAGE)


def pieces_of(library: Library, collage_id: str) -> dict[str, Piece]:
    """Those on the board and those that were."""
    return {key: piece for key, piece in library.pieces.items() if piece.collage == collage_id}


def piece_on(library: Library, board: str, key: str) -> Piece:
    """What a card shows. On the Map that is its item."""
    return Piece(MAP, key, image=library.items[key].image) if board == MAP else library.pieces[key]


def last_step(pieces: dict[str, Piece]) -> int:
    return max([piece.moments[-1].step for piece in pieces.values()], default=0)


def stacking(piece: Piece, card: Card) -> tuple[bool, bool, float, int]:
    """Sorts from the bottom up: by weight, then what the person put there, then what is latched."""
    return card.latched, piece.by_person, piece.weight, piece.arrived


class Subject(Record, frozen=True):
    """A card on a board."""

    collage: str
    key: str = ""


class Progress(Struct):
    changes: Changes
    waiting: int  # candidates left in the pool
    seconds: float  # that the worker took


class Cluster(Record, frozen=True):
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


STEP = Job("collaging.step", str, Progress)
FILL = Job("collaging.fill", str, Progress)
RECLUSTER = Job("collaging.recluster", str, Changes)
FIND_CLUSTERS = Job("explaining.find_clusters", str, list[Cluster])
SHOW_FIELD = Job("explaining.show_field", Subject, Heat)  # with no key, for the next card
WHY_HERE = Job("explaining.why_here", Subject, list[Tie])
LEARNT_WORDS = Job("interests.learnt_words", int, list[tuple[str, float]])  # so many of them
