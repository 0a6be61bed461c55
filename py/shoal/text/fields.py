"""Which texts an item is made of."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

import numpy as np

from shoal.language.scripts import is_spaceless
from shoal.model.items import Item
from shoal.numerics.arrays import Flags
from shoal.numerics.words import Field
from shoal.text.addresses import address_texts
from shoal.text.scan import Passage, Scan, scan_passages
from shoal.text.sites import KnownSites
from shoal.text.tokens import fold

LONGEST_JUNK = 48  # characters; no longer title is checked against the list
SITE_NAME_WORDS = 2
SHORTEST_ADDRESS_WORD = 3  # shorter ones are mostly language codes and parts of identifiers

_ADDRESS = re.compile(r"(?:https?|ftp|file)://\S*$|www\.\S+$")
_ADDRESS_IN_TEXT = re.compile(r"https?://[!-~]+")
_SEPARATOR = re.compile(r" [-|–—·] |: ?")
_CAMERA_FILE = re.compile(r"(?:img|dsc[nf]?|pxl|scan|screenshot|image|untitled)[\W_]*\d[\w .:-]*$")


def wording(item: Item) -> tuple[object, ...]:
    """All that an item's words depend on."""
    own = item.title, item.text, item.note, item.url, item.tags, item.was_in, item.authors
    return *own, item.body, item.fetched


def scan_items(
    items: Sequence[Item],
    bodies: Mapping[str, str],
    junk_titles: Collection[str],
    sites: KnownSites,
    is_known: Callable[[str], bool],
) -> Scan:
    """A row for each item. A word of a path is kept only if it is known, or some text has it."""
    passages = [
        passage
        for row, item in enumerate(items)
        for passage in _passages(row, item, bodies.get(item.id, item.text), junk_titles, sites)
    ]
    scan = scan_passages(passages, len(items))
    in_path = scan.fields == Field.PATH
    in_prose = ~in_path & (scan.fields != Field.JUNK)
    written = {scan.keys[n] for n in _distinct(scan, in_prose)}
    is_kept = np.zeros(len(scan.keys), bool)
    for n in _distinct(scan, in_path):
        key = scan.keys[n]
        is_word = len(key) >= SHORTEST_ADDRESS_WORD and not key.isdigit()
        is_kept[n] = (key in written or is_known(key)) if is_word else is_spaceless(key)
    return scan.where(~in_path | is_kept[scan.tokens])


def is_junk(title: str, junk_titles: Collection[str]) -> bool:
    """Whether a title is an address, a camera's file name or what an error page says."""
    if _ADDRESS.match(title):
        return True
    if len(title) > LONGEST_JUNK:
        return False
    plain = fold(title)
    if _CAMERA_FILE.match(plain):
        return True
    parts = [part.strip(" .!?") for part in _SEPARATOR.split(plain)]
    if " ".join(parts) in junk_titles:
        return True
    if len(parts) == 1:
        return False
    # "Page not found | Acme" is junk, but "Home | Acme" is all that a front page has to say.
    words = sum(len(part.split()) for part in parts)
    return any(
        " " in part and part in junk_titles and words - len(part.split()) <= SITE_NAME_WORDS
        for part in parts
    )


def _passages(
    row: int, item: Item, text: str, junk_titles: Collection[str], sites: KnownSites
) -> Iterator[Passage]:
    has_junk = is_junk(item.title, junk_titles)
    yield row, Field.JUNK if has_junk else Field.TITLE, item.title
    if "://" in text:  # its addresses can be searched for, but are no prose
        yield row, Field.TEXT, _ADDRESS_IN_TEXT.sub(",", text)
        yield row, Field.BOILERPLATE, ",".join(_ADDRESS_IN_TEXT.findall(text))
    elif text:
        yield row, Field.TEXT, text
    if item.note:
        yield row, Field.TEXT, item.note
    for tag in item.tags:
        yield row, Field.TAG, tag
    for folder in item.was_in:
        for name in folder.topic:
            yield row, Field.FOLDER, name
    for author in item.authors:
        yield row, Field.AUTHOR, author
    if item.url:
        site, path = address_texts(item.url)
        yield row, Field.HOST, site
        yield row, Field.PATH, path
        if subject := sites.subject(item.url, path, bool(item.title) and not has_junk):
            yield row, Field.SUBJECT, subject


def _distinct(scan: Scan, flags: Flags) -> list[int]:
    numbers: list[int] = np.flatnonzero(np.bincount(scan.tokens[flags])).tolist()
    return numbers
