"""Netscape bookmark HTML.

The format only looks like HTML: most tags are never closed, and some services do not escape
titles and descriptions. So it is scanned for the few tags that give it structure.
"""

import re

from shoal.model.errors import RefusalError
from shoal.model.folders import KEPT_ATTRIBUTES
from shoal.readers.bookmarks.nodes import FolderNode, LinkNode, Separator, read_nodes
from shoal.readers.bookmarks.roots import browser_of, marked_root, settle_roots
from shoal.readers.dates import read_date
from shoal.readers.file import File
from shoal.readers.limits import check_count, check_nesting
from shoal.readers.reading import Reading
from shoal.readers.strings import decode_entities
from shoal.readers.tags import ATTRIBUTES, attributes

_STRUCTURE = r"/?d[tl]\b|/?dd\b|hr\b|h3\b|/body|/html"
_LABEL = rf"(?:[^<]++|<(?!/a\s*>|/h3|a\s|{_STRUCTURE}))*+"
TOKEN = re.compile(
    rf"""<(?:
        a\s(?P<link>{ATTRIBUTES})>(?P<title>{_LABEL})(?:</a\s*>)?
      | h3\b(?P<heading>{ATTRIBUTES})>(?P<name>{_LABEL})
      | (?P<list>/?dl)\b
      | dd>(?P<text>(?:[^<]++|<(?!{_STRUCTURE}))*+)
      | (?P<rule>hr)\b
      | !--.*?(?:-->|\Z)
    )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
LINE_BREAK = re.compile(r"<br\s*/?>\n?", re.IGNORECASE)
QUOTE = re.compile(r"(?:</?blockquote\b[^<>]*>\s*)+", re.IGNORECASE)
NOTE_START, NOTE_END = "[linkding-notes]", "[/linkding-notes]"
LOOK_BACK = 4000  # characters of a description in which a repeat of it is looked for
PAGE_END = re.compile(r"</(?:body|html)>", re.IGNORECASE)
OUTER_LIST_END = re.compile(r"\n</dl>\s*(?:</?p>\s*)?\Z", re.IGNORECASE)  # it is not indented
CLOSES_ITS_TAGS = re.compile(r"</dl>|<html|automatically generated file", re.IGNORECASE)
CUT_SHORT = "The file is cut short: it ends in the middle of its bookmarks. Export it again."
NOT_CLOSED = "A list in it is never closed. If bookmarks are missing, export it again."


def read(file: File) -> Reading:
    check_count(file.data.count(b"<DT><A "))
    top = folder = FolderNode()
    named: FolderNode | None = None  # by the last heading, for the list that follows it
    described: FolderNode | LinkNode | None = None  # what a description would belong to
    parents: list[FolderNode] = []
    is_closed = False
    for token in TOKEN.finditer(file.text):
        link, title, heading, name, list_tag, text, rule = token.groups()
        if link is not None:
            folder.children.append(described := _link(attributes(link), title))
            named, is_closed = None, False
        elif heading is not None:
            folder.children.append(described := (named := _folder(attributes(heading), name)))
        elif text is not None and described:
            _describe(described, text)
        elif rule:
            folder.children.append(Separator())
            described = None
        elif list_tag and list_tag[0] != "/":
            parents.append(folder)
            check_nesting(len(parents) - 1)
            folder, named, described, is_closed = named or folder, None, None, False
        elif list_tag and parents:
            folder, named, described = parents.pop(), None, None
            is_closed = not parents
    browser = browser_of(file.text)
    settle_roots(top, file.text, browser)
    reading = read_nodes(top, browser, is_html=True)
    _check_ending(file.text, is_closed, reading)
    return reading


def _folder(heading: dict[str, str], name: str) -> FolderNode:
    created, modified = _time(heading.get("add_date")), _time(heading.get("last_modified"))
    return FolderNode(decode_entities(name), marked_root(heading), created, modified)


def _link(link: dict[str, str], title: str) -> LinkNode:
    node = LinkNode(
        decode_entities(link.get("href") or link.get("feedurl", "")),
        decode_entities(title),
        _time(link.get("add_date") or link.get("time_added")),
        _time(link.get("last_modified")),
        icon=decode_entities(link.get("icon", "")),
    )
    if tags := link.get("tags"):
        node.tags = [decode_entities(tag) for tag in tags.split(",")]
    if not KEPT_ATTRIBUTES.isdisjoint(link):
        kept = (pair for pair in link.items() if pair[0] in KEPT_ATTRIBUTES and pair[1])
        node.attributes = tuple((key, decode_entities(value)) for key, value in kept)
    if text := link.get("description") or link.get("notes"):  # Scuttle, Delicious
        _describe(node, text)
    return node


def _describe(node: FolderNode | LinkNode, text: str) -> None:
    """Raindrop writes a description for each highlight, and linkding adds the note to it."""
    if "<" in text:
        text = QUOTE.sub("\n\n", LINE_BREAK.sub("\n", text))
    text = decode_entities(text)
    if isinstance(node, LinkNode) and NOTE_START in text:
        text, _, note = text.partition(NOTE_START)
        node.note = note.rstrip().removesuffix(NOTE_END)
    text = text.strip()
    if text not in node.text[-len(text) - LOOK_BACK :]:
        # Python extends a string in place, without a copy, only while nothing else holds it.
        whole, node.text = node.text, ""
        whole += f"\n\n{text}" if whole else text
        node.text = whole


def _time(text: str | None) -> int:
    return 1000 * (read_date(text) or 0) if text else 0


def _check_ending(text: str, is_closed: bool, reading: Reading) -> None:
    """Tell a file that was cut from one whose writer leaves its list open."""
    if is_closed or PAGE_END.search(text[-200:]):
        return
    ends_a_line = text.endswith(("\n", "</A>", "</a>"))
    if not OUTER_LIST_END.search(text[-200:]) and (CLOSES_ITS_TAGS.search(text) or not ends_a_line):
        raise RefusalError(CUT_SHORT)
    reading.warnings.append(NOT_CLOSED)
