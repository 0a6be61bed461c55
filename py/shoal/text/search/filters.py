"""The operators that narrow a search by what is known of an item."""

from collections.abc import Callable
from functools import cache

from shoal.model.items import Item, site_of
from shoal.model.queries import Clause, start_of
from shoal.text.tokens import fold


def test_for(clause: Clause) -> Callable[[Item], bool]:
    """Whether an item meets a clause with a field, leaving aside its minus sign."""
    value = fold(clause.text)
    folded = cache(fold)
    match clause.field:
        case "site":
            host = site_of(value if "://" in value else f"http://{value}").strip(".")
            # A name with a dot is a site and its subdomains. A bare word is any part of a host.
            sought, after = f".{host}.{'/' if '.' in host else ''}", "./"
            return lambda item: sought in f".{item.site}{after}"
        case "tag":
            return lambda item: value in map(folded, item.tags)
        case "folder":
            path = f"/{value.strip('/')}/"
            return lambda item: any(path in folded(f"/{'/'.join(f.names)}/") for f in item.folders)
        case "kind":
            return lambda item: item.kind == value.removesuffix("s").replace("entrie", "entry")
    start = start_of(clause.text)
    is_before = clause.field == "before"
    return lambda item: (
        start is not None and item.date is not None and (item.date < start) == is_before
    )
