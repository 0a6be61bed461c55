"""What the listings have in common: a row for each item."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from shoal.language.wording import moment
from shoal.model.cards import Card
from shoal.model.folders import TOP, UNSORTED
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.tree.groups import Tree


@dataclass(frozen=True, slots=True)
class Row:
    item: Item
    group: Sequence[str]  # names from the top down
    card: Card | None
    filed: Sequence[str] | None = None  # its group on the Map, where `group` names a view's cluster
    areas: int = 0  # how many leading names of `group` only gather topics
    doubtful: bool = False


def library_rows(library: Library, tree: Tree) -> list[Row]:
    names = {group: tree.names(group) for group in tree.paths}
    areas = {
        group: len(list(takewhile(lambda step: library.groups[step].is_area, path)))
        for group, path in tree.paths.items()
    }
    rows = []
    for item in sorted(library.items.values(), key=lambda item: (item.added, item.order, item.id)):
        home, card = library.filings.get(item.id), library.cards.get(item.id)
        group, is_doubtful = (home.group, home.doubtful) if home else (UNSORTED, False)
        rows.append(Row(item, names[group], card, areas=areas[group], doubtful=is_doubtful))
    return rows


def group_notes(library: Library, tree: Tree) -> dict[tuple[str, ...], str]:
    """By the groups' paths of names, in the order of the outline."""
    return {tuple(tree.names(group)): library.groups[group].note for group in tree.below(TOP)}


def iso_date(seconds: int) -> str:
    return moment(seconds).isoformat().replace("+00:00", "Z")
