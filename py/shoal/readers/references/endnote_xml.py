"""EndNote's XML, which Mendeley and Zotero write too."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from shoal.readers.file import File
from shoal.readers.reading import Reading
from shoal.readers.references.dialect import Dialect
from shoal.readers.xml_text import parse_xml

DIALECT = Dialect(
    {"type": "ref-type", "key": "label", "title": "title", "abstract": "abstract", "year": "year"}
    | {"author": "authors", "editor": "secondary-authors", "date": "pub-dates", "note": "notes"}
    | {"keywords": "keywords", "url": "related-urls web-urls", "doi": "electronic-resource-num"}
    | {"container": "secondary-title full-title", "volume": "volume", "number": "number issue"}
    | {"pages": "pages", "publisher": "publisher", "address": "pub-location", "isbn": "isbn"}
    | {"edition": "edition", "language": "language", "series": "tertiary-title"},
    prefix="endnote-",
)
LIST_MEMBERS = ("author", "keyword", "url", "date")  # these are known by the list that holds them
OF_THE_LIBRARY = ("database", "source-app", "rec-number", "foreign-keys")


def read(file: File) -> Reading:
    reading = Reading()
    for number, record in enumerate(parse_xml(file.text).iter("record"), 1):
        DIALECT.add(reading, tuple(_fields(record)), f"record {number}")
    return reading


def _fields(parent: Element) -> Iterator[tuple[str, str]]:
    for child in parent:
        if child.tag == "ref-type":
            yield child.tag, child.get("name") or child.text or ""
        elif child.tag in OF_THE_LIBRARY:
            continue
        elif any(inner.tag != "style" for inner in child):
            yield from _fields(child)
        else:
            yield parent.tag if child.tag in LIST_MEMBERS else child.tag, "".join(child.itertext())
