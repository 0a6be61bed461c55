"""Mending of the faults that published XML most often has."""

import re
from html import escape
from xml.etree.ElementTree import Element, fromstring

from shoal.model.errors import RefusalError
from shoal.readers.limits import check_nesting, deepest
from shoal.readers.strings import clean, decode_entities

PROLOGUE = re.compile(
    r"(?:[^<]++|<\?.*?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\])?\s*>)*+", re.S | re.I
)
ROOT = re.compile(r"<([\w:.-]+)")
TAG = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<(/?)\w[^<>]*+(?<!/)>", re.DOTALL)
AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(#\d{1,7};|#x[\da-fA-F]{1,6};|\w{2,32};)?",
    re.DOTALL,
)


def root_tag(text: str) -> re.Match[str] | None:
    prologue = PROLOGUE.match(text)
    return ROOT.match(text, prologue.end() if prologue else 0)


def mended_xml(text: str) -> str:
    """The root element alone, so with no declared encoding and no entities of its own."""
    root = root_tag(text)
    if not root or (end := text.rfind(f"</{root[1]}")) < 0:
        raise RefusalError("The file is cut short: its last tag is missing.")
    return AMPERSAND.sub(_escaped, clean(text[root.start() : end])) + f"</{root[1]}>"


def parse_xml(text: str) -> Element:
    xml = mended_xml(text)
    # Freeing a very deep tree overflows the stack, which takes the worker with it.
    check_nesting(deepest(tag[1] == "" for tag in TAG.finditer(xml) if tag[1] is not None))
    return fromstring(xml)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _escaped(found: re.Match[str]) -> str:
    """A bare ampersand, an entity of HTML's, or the number of a character that XML forbids."""
    if found[0][0] == "<":
        return found[0]
    characters = decode_entities(found[0])
    return escape(characters if characters.isspace() else clean(characters))
