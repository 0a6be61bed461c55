"""Markdown: a heading for each group, and under it a line for each link or work."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from urllib.parse import quote

from shoal.language.wording import safe_link
from shoal.model.folders import UNSORTED_NAME
from shoal.model.items import Item
from shoal.writers.rows import Row

DEEPEST_HEADING = 6
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$=%!^{}]|^[-+]|(?<=^\d)[.)]|(?<=\d)[.)](?= )|(?<![^\W_])@")
_SIMPLE_KEY = r"\w+(?:[:.#$%&+?~/-]\w+)*"  # Pandoc needs braces around any other
_CITED = re.compile(rf"@(?:({_SIMPLE_KEY})|\{{([^{{}}]+)\}})")
_BRACKETED = re.compile(r"\[[^\[\]]*\](?![(:])")  # which would make it a link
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
    headings: Iterable[tuple[str, ...]] = (),
) -> Iterator[str]:
    """`outline` has the groups' paths in the person's order, each with its note.

    `keys` has the cite keys of references. `headings` are written even if they have no rows.
    """
    ranks = {path: rank for rank, path in enumerate(outline)}
    citable = set(keys.values())
    members: defaultdict[tuple[str, ...], list[Item]] = defaultdict(list, {h: [] for h in headings})
    for row in rows:
        members[tuple(row.group)].append(row.item)

    def place(path: tuple[str, ...]) -> tuple[bool, list[tuple[int, str, str]]]:
        steps = enumerate(path, 1)
        return not path, [
            (ranks.get(path[:depth], 0), name.casefold(), name) for depth, name in steps
        ]

    yield f"# {plain(title)}\n"
    above: tuple[str, ...] = ()
    for path in sorted(members, key=place):
        for depth, name in enumerate(path or [UNSORTED_NAME], 1):
            if not path or path[:depth] != above[:depth]:
                yield f"\n{'#' * min(depth + 1, DEEPEST_HEADING)} {plain(name)}\n"
                lines = filter(str.strip, outline.get(path[:depth], "").splitlines())
                yield from (f"\n{_note(line, citable)}\n" for line in lines)
        if members[path]:
            yield "\n"
            yield from (_line(item, keys, citable) for item in members[path])
        above = path


def _line(item: Item, keys: Mapping[str, str], citable: Container[str]) -> str:
    """A reference has its citation in place of its abstract, so that the outline can be scanned."""
    tags = f"Tags: {', '.join(item.tags)}" if item.tags else ""
    entry, note = link(item.label, item.url), _note(item.note, citable)
    if item.kind == "record" and item.id in keys:
        entry, about = f"{entry} {_citation(keys[item.id])}", [plain(item.source), note]
    else:
        about = [plain(item.text), note, plain(tags)]
    return " — ".join([f"- {entry}", *filter(None, about)]) + "\n"


def _note(text: str, citable: Container[str]) -> str:
    """As `plain`, except for citations of the library's works, such as [@marsh2019, p. 3]."""
    text = " ".join(text.split())
    cited = (found for found in _CITED.finditer(text) if (found[1] or found[2]) in citable)
    kept = {place for found in cited for place in range(*found.span())}
    for brackets in _BRACKETED.finditer(text):
        if not kept.isdisjoint(range(*brackets.span())):
            kept |= {brackets.start(), brackets.end() - 1}
    return _MARKUP.sub(lambda mark: mark[0] if mark.start() in kept else f"\\{mark[0]}", text)


def _citation(key: str) -> str:
    return f"[@{key}]" if re.fullmatch(_SIMPLE_KEY, key) else f"[@{{{key}}}]"
