"""Markdown's reference links, which have their addresses elsewhere: `[Rye][1]` and `[1]: …`."""

import re

from shoal.readers.bookmarks.list_lines import LINK_TEXT

DEFINITION = re.compile(
    r"""^ {0,3}\[([^\[\]\n]++)\]:[ \t]*+<?(?=\S*[./#])([^\s<>]++)>?"""
    r"""(?:[ \t]++["'(].*["')])?[ \t]*+$""",
    re.MULTILINE,
)
REFERENCE = re.compile(
    rf"(?<!\\)\[(?P<text>{LINK_TEXT})\](?:(?P<inline>\()|\[(?P<label>[^\[\]]*+)\])?"
)


def with_inline_links(text: str, whole: str) -> str:
    """`text` is `whole` or its start. The definitions that are used become blank lines."""
    definitions = DEFINITION.findall(whole) if "]:" in whole else []
    if not definitions:
        return text
    addresses = {_name(label): url for label, url in reversed(definitions)}  # the first counts
    used = set()

    def inline(link: re.Match[str]) -> str:
        name = _name(link["label"] or link["text"])
        words = REFERENCE.sub(inline, link["text"]) if "![" in link["text"] else link["text"]
        if link["inline"]:
            return f"[{words}]("
        is_footnote = link["label"] is None and name.isdecimal()  # a number is no title
        if name not in addresses or is_footnote:
            return link[0]
        used.add(name)
        return f"[{words}](<{addresses[name]}>)"

    def unless_used(definition: re.Match[str]) -> str:
        return "" if _name(definition[1]) in used else definition[0]

    lines = (
        line if DEFINITION.match(line) else REFERENCE.sub(inline, line) for line in text.split("\n")
    )
    return DEFINITION.sub(unless_used, "\n".join(lines))


def _name(label: str) -> str:
    return " ".join(label.casefold().split())
