"""What the listings have in common: a row for each item."""

from collections.abc import Sequence
from dataclasses import dataclass

from shoal.model.cards import Card
from shoal.model.items import Item
from shoal.model.wording import moment


@dataclass(frozen=True, slots=True)
class Row:
    item: Item
    group: Sequence[str]  # names from the top down
    card: Card | None
    filed: Sequence[str] | None = None  # its group on the Map, where `group` names a view's cluster


def iso_date(seconds: int) -> str:
    return moment(seconds).isoformat().replace("+00:00", "Z")
