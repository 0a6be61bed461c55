"""What can be counted about a group's items."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from shoal.language.wording import day
from shoal.model.items import Item

SHOWN = 5  # sites or authors
MOST_BARS = 24


class YearBar(Struct, frozen=True):
    first: int
    last: int
    count: int

    @property
    def span(self) -> str:
        return f"{self.first}-{self.last}" if self.last > self.first else str(self.first)


def commonest(values: Iterable[str]) -> list[tuple[str, int]]:
    counts = Counter(filter(None, values))
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:SHOWN]


def year_bars(items: Sequence[Item]) -> list[YearBar]:
    """A bar a year. The first bar takes in whatever is older than the bars reach."""
    counts = Counter(int(year) for item in items if (year := day(item.date)[:4]).isdecimal())
    if not counts:
        return []
    start = max(min(counts), max(counts) - MOST_BARS + 1)
    oldest = YearBar(min(counts), start, sum(n for year, n in counts.items() if year <= start))
    return [oldest, *(YearBar(y, y, counts[y]) for y in range(start + 1, max(counts) + 1))]
