"""The operators that narrow a search by what is known of an item."""

import re
from collections.abc import Callable
from functools import cache
from urllib.parse import unquote

from shoal.model.items import HOST, Item, site_of
from shoal.protocol.queries import DATE_FIELDS, Clause, choice_of, period_of, unquoted
from shoal.text.tokens import fold

Test = Callable[[Item], bool]


def test_for(clause: Clause) -> Test:
    """Whether an item meets a clause with a field. An item with no date meets none on dates."""
    test = _plain_test(clause)
    if clause.negated and clause.field in DATE_FIELDS:
        return lambda item: item.date is not None and not test(item)
    return (lambda item: not test(item)) if clause.negated else test


def _plain_test(clause: Clause) -> Test:
    name = cache(lambda text: fold(unquoted(text)))
    value = name(clause.text)
    match clause.field:
        case "site":
            return _site_test(value if "://" in value else f"http://{value}")
        case "tag":
            return lambda item: value in map(name, item.tags)
        case "folder":
            path = f"/{value.strip('/')}/"
            return lambda item: any(
                path in f"/{'/'.join(map(name, folder.names))}/" for folder in item.was_in
            )
        case "author":  # its words in any order, since a list of references puts the surname first
            words = cache(lambda text: set(re.findall(r"\w+", name(text))))
            return lambda item: any(set() < words(value) <= words(a) for a in item.authors)
        case "kind":
            kind = choice_of(clause)
            return lambda item: item.kind == kind
        case "status":
            status = choice_of(clause)
            return lambda item: item.link_status == status
    start, end = period_of(clause) or (0, 0)
    return lambda item: item.date is not None and start <= item.date < end


def _site_test(address: str) -> Test:
    """A name with a dot is a site and its subdomains. A bare word is any part of a host."""
    host, path = site_of(address).strip("."), _path_of(address).rstrip("/")
    sought = f".{host}.{'/' if '.' in host else ''}"
    under = re.compile(rf"{re.escape(path)}(?![\w-])")
    return lambda item: (
        sought in f".{item.site}./" and (not path or bool(under.match(_path_of(item.url or ""))))
    )


def _path_of(url: str) -> str:
    return fold(unquote(HOST.sub("", url, count=1).lstrip(":0123456789")))
