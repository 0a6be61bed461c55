"""Scanning of HTML-like tags, for formats that no tree builder reads quickly or faithfully."""

import re

# A quoted value may hold `>`, as bookmarklets do. Possessive repeats keep the scan linear.
ATTRIBUTES = r"""(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^<>=]++|=)*+"""
ATTRIBUTE = re.compile(r"""([\w:-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")


def attributes(source: str) -> dict[str, str]:
    """By lower-case name, with their entities not yet decoded."""
    return {name.lower(): a or b or c for name, a, b, c in ATTRIBUTE.findall(source)}
