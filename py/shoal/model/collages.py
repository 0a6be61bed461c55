"""Collages and the pieces on them."""

from typing import Annotated, Literal

from msgspec.structs import replace

from shoal.model.cards import PLAIN, Card
from shoal.model.geometry import Box, overlap
from shoal.model.record import Record
from shoal.model.rules import LATER, MergeRule
from shoal.model.weights import DEFAULT_WEIGHTS, WHOLE, Weights

Rule = Literal["related", "published", "unclustered"]

# The agent's grid. A card stops short of its last cells by the gutter.
COLUMN_WIDTH, ROW_HEIGHT, GUTTER = 64, 48, 10
HEADLINE = -1  # in place of an element's number: the item itself
MOMENTS_KEPT = 40  # of each piece, which bounds the history's size


class PoolSource(Record, frozen=True):
    """Which items make the pool. It is read afresh at each step, so new items join it."""

    kind: Literal["library", "group", "search", "feeds"] = "library"
    key: str = ""  # the group's id, or the query
    since: int = 0  # for feeds: entries that came before this time are left out


class Collage(Record, frozen=True):
    """Only the person changes this record, so undoing a change never undoes the agent's work."""

    id: str
    name: Annotated[str, LATER]
    source: Annotated[PoolSource, LATER] = PoolSource()
    rule: Annotated[Rule, LATER] = "related"
    weights: Annotated[Weights, LATER] = DEFAULT_WEIGHTS
    columns: Annotated[int, MergeRule(is_timed=True, along=("rows", "cool_space"))] = 60
    rows: int = 62
    density: Annotated[int, LATER] = 70  # the percentage of the board that cards may cover
    rate: Annotated[float, LATER] = 1.0  # cards a second
    cool_space: Card = Card(24 * COLUMN_WIDTH, 25 * ROW_HEIGHT, 12 * COLUMN_WIDTH, 12 * ROW_HEIGHT)
    has_cool_space: Annotated[bool, LATER] = True

    @property
    def box(self) -> Box:
        return Box(0, 0, self.columns * COLUMN_WIDTH, self.rows * ROW_HEIGHT)

    @property
    def capacity(self) -> float:
        """The cells that cards may cover."""
        return self.rows * self.columns * self.density / WHOLE

    def is_cool(self, card: Card) -> bool:
        return self.has_cool_space and overlap(card, self.cool_space)


FIRST_COLLAGE = Collage("first", "My collage")  # there before the person has made any


class Moment(Record, frozen=True):
    """Where a piece was from one step of its collage's history on. None is off the board."""

    step: int
    card: Card | None


class Piece(Record, frozen=True):
    """An item, or one element of it, that is or was on a collage."""

    collage: str
    item: str
    element: int = HEADLINE
    text: str = ""  # a passage, a caption, or the person's wording of a headline
    image: str = ""
    moments: Annotated[tuple[Moment, ...], MergeRule(along=("by_person",))] = ()
    arrived: int = 0  # the agent's count of placements when it came, from which its age follows
    weight: float = 1.0  # its importance, by which it is stacked
    by_person: bool = False  # the person put it on, worked on it or took it off, and it stays so
    raised: int = 0  # its place among the cards that the person has put on top of others

    @property
    def element_key(self) -> str:
        return element_key(self.item, self.element)

    @property
    def key(self) -> str:
        return f"{self.collage}/{self.element_key}"

    @property
    def card(self) -> Card | None:
        return self.moments[-1].card if self.moments else None

    @property
    def passage(self) -> str:
        """Its text, unless it is a headline."""
        return "" if self.element == HEADLINE else self.text

    @property
    def latest_card(self) -> Card | None:
        """As it is, or as it was when it left the board."""
        return next((moment.card for moment in reversed(self.moments) if moment.card), None)

    @property
    def is_agents(self) -> bool:
        """Whether it is on the board, and the agent may take it off."""
        card = self.card
        return bool(card and not (self.by_person or card.latched) and card.style == PLAIN)

    def card_at(self, step: int) -> Card | None:
        """Where playback shows it. A latched card overrides its earlier states."""
        if self.card and self.card.latched:
            return self.card
        return next((moment.card for moment in reversed(self.moments) if moment.step <= step), None)

    def moved(self, step: int, card: Card | None) -> "Piece":
        moments = [moment for moment in self.moments if moment.step < step]
        if len(moments) >= MOMENTS_KEPT:
            del moments[1]  # the first stays, so that playback still shows it arrive
        return replace(self, moments=(*moments, Moment(step, card)))


def element_key(item_id: str, element: int) -> str:
    return item_id if element == HEADLINE else f"{item_id}#{element}"


def is_on_web(image: str) -> bool:
    """Such a picture loads only once the person has allowed it. Any other is in the blob store."""
    return "://" in image
