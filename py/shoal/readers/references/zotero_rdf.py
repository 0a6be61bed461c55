"""Zotero's RDF: works with their notes and collections."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from shoal.readers.file import File
from shoal.readers.limits import check_nesting
from shoal.readers.markup import read_markup
from shoal.readers.reading import Reading
from shoal.readers.references.dialect import Dialect
from shoal.readers.xml_text import local_name, parse_xml

RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
DIALECT = Dialect(
    {"type": "itemType", "key": "citationKey", "title": "title", "abstract": "abstract"}
    | {"author": "authors creator", "editor": "editors", "date": "date", "keywords": "subject"}
    | {"url": "URI", "doi": "DOI", "isbn": "ISBN", "issn": "ISSN", "container": "container"}
    | {"volume": "volume", "number": "number", "pages": "pages", "publisher": "publisher"}
    | {"edition": "edition", "language": "language", "note": "description memo"}
)
CONTAINERS = ("Journal", "Periodical", "Newspaper", "Series", "Website", "Blog", "Book")
PARTS_OF_A_NAME = ("surname", "givenName", "givenname")


def read(file: File) -> Reading:
    root = parse_xml(file.text)
    by_id = {node.get(f"{RDF}about", ""): node for node in root.iter()}
    referred = {node.get(f"{RDF}resource") for node in root.iterfind(".//{*}isReferencedBy")}
    holders: defaultdict[str, list[Element]] = defaultdict(list)
    for collection in root.iterfind("{*}Collection"):
        for part in collection.iterfind("{*}hasPart"):
            holders[part.get(f"{RDF}resource", "")].append(collection)
    reading = Reading()
    for number, node in enumerate(root, 1):
        about, kind = node.get(f"{RDF}about", ""), local_name(node)
        is_container = kind in CONTAINERS and node.find("{*}itemType") is None
        if kind == "Memo" and about not in referred:
            reading.skip("note that belongs to no work", f"record {number}")
        elif kind not in ("Collection", "Attachment", "Memo") and not is_container:
            paths = [_path(collection, holders) for collection in holders[about]]
            record = (*_fields(node, by_id), ("URI", about))
            DIALECT.add(reading, record, f"record {number}", paths)
    return reading


def _path(collection: Element, holders: Mapping[str, list[Element]]) -> list[str]:
    names = [collection.findtext("{*}title", "")]
    while above := holders.get(collection.get(f"{RDF}about", "")):
        collection = above[0]
        names.insert(0, collection.findtext("{*}title", ""))
        check_nesting(len(names))
    return names


def _fields(work: Element, by_id: Mapping[str, Element]) -> Iterator[tuple[str, str]]:
    for field in work:
        name = local_name(field)
        target = by_id.get(field.get(f"{RDF}resource", "#none"), field[0] if len(field) else field)
        if name == "isPartOf":  # the journal holds the volume, and often the DOI
            for inner, value in _fields(target, {}):
                yield "container" if inner == "title" else inner, value
        elif name == "isReferencedBy":
            yield "memo", read_markup(target.findtext("{*}value", "")).text
        elif people := field.findall(".//{*}Person"):
            for person in people:
                parts = (person.findtext(f"{{*}}{part}") for part in PARTS_OF_A_NAME)
                yield name, ", ".join(filter(None, parts))
        else:
            text = field.findtext(".//{*}value") or field.findtext(".//{*}name") or field.text or ""
            kind, _, code = text.partition(" ")
            if name != "identifier":
                yield name, text
            else:
                yield (kind, code) if kind in ("DOI", "ISBN", "ISSN") else ("URI", text)
