"""A picture, known by its file's name and by the caption that photo programs write into it."""

import re

from msgspec.structs import replace

from shoal.model.errors import RefusalError
from shoal.model.items import image_key
from shoal.readers.documents.document import document
from shoal.readers.file import File
from shoal.readers.image_types import image_ending
from shoal.readers.markup import plain_text
from shoal.readers.reading import Reading

LAST_MARKS = {"png": b"IEND", "jpg": b"\xff\xd9", "svg": b"</svg"}


def read(file: File) -> Reading:
    ending = image_ending(file.data)
    if LAST_MARKS.get(ending, b"") not in file.data:
        raise RefusalError("The image is cut short.")
    item = document(file, "image", _xmp_field(file.data, b"title"), file.data)
    item = replace(
        item,
        text=_xmp_field(file.data, b"description"),
        image=image_key(item.id, f"image.{ending}"),
    )
    return Reading(items=[item], blobs={item.image: file.data})


def _xmp_field(data: bytes, name: bytes) -> str:
    found = re.search(rb"<dc:%b>\s*<rdf:Alt>\s*<rdf:li[^<>]*>([^<]*)" % name, data)
    return plain_text(found[1].decode(errors="replace")) if found else ""
