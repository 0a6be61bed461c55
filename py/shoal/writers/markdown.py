"""Markdown: a heading a group, and a list of links under each."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import quote

from shoal.model.tree import UNSORTED_NAME
from shoal.model.wording import safe_link
from shoal.writers.rows import Row

DEEPEST_HEADING = 6
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$=%!^{}]|^[-+]|(?<=^\d)[.)]|(?<=\d)[.)](?= )")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_BREAKS_A_LINK = re.compile(r"[\s<>\\]")


def plain(text: str) -> str:
    """On one line, with nothing left that Markdown would act on."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def address(url: str) -> str:
    """For a link's or an image's brackets, where entities are read too."""
    encoded = _BREAKS_A_LINK.sub(lambda found: quote(found[0]), url)
    return f"<{_ENTITY.sub('&amp;', encoded)}>"


def link(title: str, url: str | None) -> str:
    if safe := safe_link(url):
        return f"[{plain(title)}]({address(safe)})"
    return plain(f"{title} ({url})" if url and url != title else title)


def write_markdown(rows: Iterable[Row], title: str = "Library") -> Iterator[str]:
    yield f"# {plain(title)}\n"
    above = [""]
    ordered = sorted(rows, key=lambda row: (not row.group, [n.casefold() for n in row.group]))
    for path, members in groupby(ordered, key=lambda row: list(row.group) or [UNSORTED_NAME]):
        for depth, name in enumerate(path, 1):
            if path[:depth] != above[:depth]:
                yield f"\n{'#' * min(depth + 1, DEEPEST_HEADING)} {plain(name)}\n"
        yield "\n"
        for item in (row.item for row in members):
            tags = f"Tags: {', '.join(item.tags)}" if item.tags else ""
            about = (plain(part) for part in (item.text, item.note, tags) if part)
            yield " — ".join([f"- {link(item.label, item.url)}", *about]) + "\n"
        above = path
