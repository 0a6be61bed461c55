"""Lenses: colouring the Map's cards by something other than their group."""

from collections import Counter
from collections.abc import Callable, Mapping
from enum import Enum

from msgspec import Struct

from shoal.language.wording import day
from shoal.model.items import Item
from shoal.model.library import Library

MOST_CLASSES = 8


class Lens(Enum):
    GROUP = "Group"
    YEAR = "Year"
    SITE = "Site"
    FOLDER = "Old folder"
    NEW = "New since the last import"
    DOUBTFUL = "Doubtful"
    DEAD = "Dead links"


class Legend(Struct, frozen=True):
    names: list[str]  # of the classes
    counts: list[int]
    classes: dict[str, int]  # by item; one that is in no class is left out
    is_ordered: bool = False


def legend_of(lens: Lens, library: Library) -> Legend | None:
    """None for the groups' own colours."""
    items = library.items

    def keys(key: Callable[[Item], str]) -> dict[str, str]:
        return {item_id: found for item_id, item in items.items() if (found := key(item))}

    match lens:
        case Lens.GROUP:
            return None
        case Lens.YEAR:
            return _by_period(keys(lambda item: day(item.date)[:4]))
        case Lens.SITE:
            return _commonest(keys(lambda item: item.site))
        case Lens.FOLDER:
            return _commonest(keys(lambda i: next((f.topic[0] for f in i.was_in if f.topic), "")))
        case Lens.NEW:
            return _commonest(keys(lambda item: "New" * item.is_new))
        case Lens.DOUBTFUL:
            return _commonest({key: "Doubtful" for key, f in library.filings.items() if f.doubtful})
        case Lens.DEAD:
            return _commonest(keys(lambda item: "Dead" * (item.link_status == "dead")))


def _commonest(keys: Mapping[str, str]) -> Legend:
    counts = Counter(keys.values())
    names = sorted(counts, key=lambda name: (-counts[name], name))[:MOST_CLASSES]
    numbers = {name: number for number, name in enumerate(names)}
    classes = {item_id: numbers[key] for item_id, key in keys.items() if key in numbers}
    return Legend(names, [counts[name] for name in names], classes)


def _by_period(years: Mapping[str, str]) -> Legend:
    """Runs of years, each with about as many items."""
    counts, seen = Counter(years.values()), 0
    periods: dict[int, list[str]] = {}
    for rank, year in enumerate(sorted(counts)):
        period = rank if len(counts) <= MOST_CLASSES else seen * MOST_CLASSES // len(years)
        periods.setdefault(period, []).append(year)
        seen += counts[year]
    runs = list(periods.values())
    numbers = {year: number for number, run in enumerate(runs) for year in run}
    names = [run[0] if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs]
    classes = {item_id: numbers[year] for item_id, year in years.items()}
    return Legend(names, [sum(counts[year] for year in run) for run in runs], classes, True)
