"""Evernote's export of a notebook."""

import re
from binascii import a2b_base64
from hashlib import md5
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from shoal.model.errors import RefusalError
from shoal.readers.addresses import web_address
from shoal.readers.dates import from_calendar
from shoal.readers.documents.document import add_document, document
from shoal.readers.file import File
from shoal.readers.markup import read_markup
from shoal.readers.reading import Reading
from shoal.readers.secrets import check_markup, check_text
from shoal.readers.strings import distinct
from shoal.readers.xml_text import parse_xml

MEDIA = re.compile(r'<en-media\b[^<>]*?\bhash="(\w+)"[^<>]*>')
ENCRYPTED = re.compile(r"<en-crypt\b[^<]*+</en-crypt>")


def read(file: File) -> Reading:
    reading, attachments = Reading(), 0
    for number, note in enumerate(parse_xml(file.text).iterfind("note"), 1):
        try:
            _add(reading, file, note)
        except RefusalError:
            reading.skip("note that holds passwords or card numbers", f"note {number}")
        attachments += sum(not _is_image(resource) for resource in note.iterfind("resource"))
    if attachments:
        reading.warnings.append(f"Attachments other than images were left out: {attachments:,}.")
    return reading


def _add(reading: Reading, file: File, note: Element) -> None:
    files = (a2b_base64(r.findtext("data", "")) for r in note.iterfind("resource") if _is_image(r))
    images = {md5(data, usedforsecurity=False).hexdigest(): data for data in files}
    content = ENCRYPTED.sub("", note.findtext("content", ""))
    html = MEDIA.sub(lambda media: f'<img src="{media[1]}">' if media[1] in images else "", content)
    url = web_address(note.findtext("note-attributes/source-url", ""))
    body, title = read_markup(html, url), note.findtext("title", "")
    check_markup(html)
    check_text(body.text)
    created = note.findtext("created", "")
    item = replace(
        document(file, "text", title, f"{title}{created}{body.text}"),
        url=url or None,
        date=from_calendar(created),
        tags=distinct(tag.text or "" for tag in note.iterfind("tag")),
        authors=distinct([note.findtext("note-attributes/author", "")]),
        order=len(reading.items),
    )
    add_document(reading, item, body, images)


def _is_image(resource: Element) -> bool:
    return resource.findtext("mime", "").startswith("image/")
