"""Markdown: a heading for each group, and under it a line for each link or work."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from urllib.parse import quote

from shoal.model.items import Item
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


def write_markdown(
    rows: Iterable[Row],
    title: str = "Library",
    outline: Mapping[tuple[str, ...], str] = {},
    keys: Mapping[str, str] = {},
) -> Iterator[str]:
    """`outline` has the groups' paths in the person's order, each with its note.

    `keys` has the cite keys of references.
    """
    ranks = {path: rank for rank, path in enumerate(outline)}

    def place(row: Row) -> tuple[bool, list[tuple[int, str, str]]]:
        steps = enumerate(row.group, 1)
        return not row.group, [
            (ranks.get(tuple(row.group[:depth]), 0), name.casefold(), name) for depth, name in steps
        ]

    yield f"# {plain(title)}\n"
    above: tuple[str, ...] = ()
    for path, members in groupby(sorted(rows, key=place), lambda row: tuple(row.group)):
        for depth, name in enumerate(path or [UNSORTED_NAME], 1):
            if not path or path[:depth] != above[:depth]:
                yield f"\n{'#' * min(depth + 1, DEEPEST_HEADING)} {plain(name)}\n"
                note = outline.get(path[:depth], "")
                yield from (f"\n{plain(line)}\n" for line in note.splitlines() if line.strip())
        yield "\n"
        yield from (_line(row.item, keys) for row in members)
        above = path


def _line(item: Item, keys: Mapping[str, str]) -> str:
    """A reference has its citation in place of its abstract, so that the outline can be scanned."""
    tags = f"Tags: {', '.join(item.tags)}" if item.tags else ""
    entry, about = link(item.label, item.url), [item.text, item.note, tags]
    if item.kind == "record" and item.id in keys:
        entry, about = f"{entry} {_citation(keys[item.id])}", [item.source, item.note]
    return " — ".join([f"- {entry}", *(plain(part) for part in about if part)]) + "\n"


def _citation(key: str) -> str:
    """As Pandoc reads it, which needs braces around a key with other punctuation."""
    is_simple = re.fullmatch(r"\w+(?:[:.#$%&+?~/-]\w+)*", key)
    return f"[@{key}]" if is_simple else f"[@{{{key}}}]"
