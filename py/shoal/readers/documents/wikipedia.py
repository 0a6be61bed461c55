"""MediaWiki's answer to a search for introductions, in its format version 2."""

from msgspec import Struct, json

from shoal.model.errors import RefusalError
from shoal.model.items import Body, Element, Item
from shoal.model.record import make_id
from shoal.readers.addresses import web_address
from shoal.readers.documents.document import add_document
from shoal.readers.file import File
from shoal.readers.limits import checked_json
from shoal.readers.reading import Reading
from shoal.readers.strings import distinct, one_line


class _Thumbnail(Struct):
    source: str


class _Page(Struct):
    title: str
    fullurl: str
    index: int = 0  # its rank; pages come in no order
    extract: str = ""
    thumbnail: _Thumbnail | None = None


class _Query(Struct):
    pages: list[_Page] = []


class _Error(Struct):
    info: str


class _WikiAnswer(Struct, rename={"continuation": "continue"}):
    query: _Query | None = None  # missing when nothing matches
    continuation: dict[str, str | int] = {}
    error: _Error | None = None  # comes with status 200


def read(file: File) -> Reading:
    answer = json.decode(checked_json(file.text), type=_WikiAnswer)
    if answer.error:
        raise RefusalError(f"The wiki answered: {answer.error.info}")
    reading = Reading(continuation={name: str(part) for name, part in answer.continuation.items()})
    for page in answer.query.pages if answer.query else ():
        title, url = one_line(page.title), web_address(page.fullurl, file.url)
        elements = [Element(passage) for passage in distinct(page.extract.split("\n"))]
        if page.thumbnail:
            elements.append(Element(title, page.thumbnail.source))
        item = Item(make_id(url or title), title, url or None, "page", order=page.index)
        add_document(reading, item, Body(tuple(elements)))
    return reading
