"""What all documents share: a stored body, stored images, and an opening to show."""

import binascii
from collections.abc import Iterator, Mapping
from urllib.parse import unquote, unquote_to_bytes

from msgspec import json
from msgspec.structs import replace

from shoal.language.wording import shorten
from shoal.model.items import Body, Element, Item, Kind, body_key, image_key
from shoal.model.record import make_id
from shoal.readers.addresses import web_address
from shoal.readers.bookmarks.folders import folder_at
from shoal.readers.file import File
from shoal.readers.image_types import image_ending
from shoal.readers.limits import MAX_DOCUMENT_CHARACTERS
from shoal.readers.reading import Reading
from shoal.readers.strings import one_line

OPENING_LENGTH = 600  # what a card or a list shows, and enough to tell a topic by
TITLE_LENGTH = 300
SMALLEST_IMAGE_BYTES = 200  # less is a placeholder
TOO_LONG = f"Only its first {MAX_DOCUMENT_CHARACTERS:,} characters were kept."


def document(file: File, kind: Kind, title: str, content: str | bytes) -> Item:
    """A file is known by its content, and something fetched by its address."""
    folder = folder_at(*file.folders)
    return Item(
        id=make_id(file.url) if file.url else make_id(kind, content),
        title=shorten(one_line(title) or one_line(file.name_as_title), TITLE_LENGTH),
        url=file.url,
        kind=kind,
        was_in=(folder,) if folder else (),
    )


def add_document(
    reading: Reading,
    item: Item,
    body: Body,
    parts: Mapping[str, bytes] = {},
    base: str | None = None,
) -> None:
    """`parts` holds images that came with the document, by the reference its elements use."""
    elements = tuple(_with_images(reading, item.id, body, parts, base or item.url))
    image = item.image or next((element.image for element in elements if element.image), "")
    text = item.text or opening(elements, item.title)
    # A short feed entry is whole in its item, and thousands of tiny bodies are slow to store.
    key = ""
    if item.kind != "entry" or len(elements) > 1 + bool(image) or text.endswith("…"):
        reading.blobs[key := body_key(item.id)] = json.encode(Body(elements, body.links))
    reading.add(replace(item, text=text, image=image, body=key))


def opening(elements: tuple[Element, ...], title: str = "") -> str:
    text = ""
    for element in elements:
        if not element.image and element.text != title:
            text += " " + element.text[: OPENING_LENGTH + 1]
            if len(text) > OPENING_LENGTH + 1:
                break
    return shorten(text.lstrip(), OPENING_LENGTH)


def _with_images(
    reading: Reading, item_id: str, body: Body, parts: Mapping[str, bytes], base: str | None
) -> Iterator[Element]:
    """Each image stored or given a web address, or else reduced to its caption."""
    room = MAX_DOCUMENT_CHARACTERS
    for number, element in enumerate(body.elements):
        room -= len(element.text)
        if room < 0:
            reading.warnings.append(TOO_LONG)
            yield Element(element.text[:room])
            return
        if reference := element.image:
            data = _image_data(reference, parts, base)
            if len(data) >= SMALLEST_IMAGE_BYTES and (ending := image_ending(data)):
                element = replace(element, image=image_key(item_id, f"{number}.{ending}"))
                reading.blobs[element.image] = data
            else:
                element = replace(element, image=web_address(reference, base))
        if element.text or element.image:
            yield element


def _image_data(reference: str, parts: Mapping[str, bytes], base: str | None) -> bytes:
    if reference.startswith("data:"):
        kind, _, content = reference.partition(",")
        try:
            data = unquote_to_bytes(content)
            return binascii.a2b_base64(data) if kind.endswith(";base64") else data
        except ValueError:
            return b""
    if not parts:
        return b""
    local = unquote(reference).removeprefix("./")
    return parts.get(local) or parts.get(web_address(reference, base), b"")
