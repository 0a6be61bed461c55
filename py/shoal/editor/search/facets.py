"""The filters that some items offer, each as the clause that it adds to a query."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from shoal.language.wording import moment
from shoal.model.items import Item
from shoal.protocol.queries import Clause, unquoted

MOST_VALUES = 12


class Facet(Struct, frozen=True):
    label: str
    count: int
    clause: Clause


def facets(items: Sequence[Item]) -> dict[str, list[Facet]]:
    """By heading. Years are all there, the latest first; of the rest, the commonest."""
    years = Counter(moment(item.date).year for item in items if item.date is not None)
    folders = (name for item in items for name in {n for f in item.was_in for n in f.topic})
    found = {
        "Site": _commonest("site", (item.site for item in items)),
        "Year": [
            Facet(str(year), count, Clause(str(year), "year"))
            for year, count in sorted(years.items(), reverse=True)
        ],
        "Kind": _commonest("kind", (item.kind for item in items)),
        "Link": _commonest("status", (item.link_status for item in items)),
        "Author": _commonest("author", (author for item in items for author in item.authors)),
        "Old folder": _commonest("folder", folders),
        "Tag": _commonest("tag", (tag for item in items for tag in item.tags)),
    }
    return {heading: values for heading, values in found.items() if values}


def _commonest(field: str, values: Iterable[str]) -> list[Facet]:
    counts = Counter(filter(None, values)).most_common(MOST_VALUES)
    return [
        Facet(value, count, Clause(name, field))
        for value, count in counts
        if (name := unquoted(value))
    ]
