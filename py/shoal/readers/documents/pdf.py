"""PDF documents."""

import re
from contextlib import closing
from itertools import islice

import pypdfium2 as pdfium
from msgspec.structs import replace

from shoal.model.errors import RefusalError
from shoal.model.items import Body, Element
from shoal.readers.dates import from_calendar
from shoal.readers.documents.document import add_document, document
from shoal.readers.documents.pdf_images import page_images
from shoal.readers.documents.pdf_text import captions, mended_pages
from shoal.readers.documents.pdf_title import is_junk, largest_line
from shoal.readers.documents.plain_text import links_in
from shoal.readers.file import File
from shoal.readers.limits import MAX_DOCUMENT_CHARACTERS
from shoal.readers.reading import Reading
from shoal.readers.strings import distinct

MOST_IMAGES = 12  # of one document: enough for a collage, and a scanned book has one a page
SCANNED = "It has no text, as when it is scanned, so it is filed by its name alone."


def read(file: File) -> Reading:
    with closing(_open(file.data)) as pdf:
        metadata = pdf.get_metadata_dict()
        title = metadata["Title"]
        texts, images = _read_pages(pdf, has_images=b"/Image" in file.data)
        if is_junk(title):
            title = largest_line(pdf)
    elements: list[Element] = []
    parts: dict[str, bytes] = {}
    for passages, pictures in zip(mended_pages(texts), images, strict=True):
        elements += map(Element, passages)
        for picture, caption in zip(pictures, captions(passages), strict=False):
            parts[reference := str(len(parts))] = picture
            elements.append(Element(caption, reference))
    item = replace(
        document(file, "pdf", "" if is_junk(title) else title, file.data),
        date=from_calendar(metadata["CreationDate"].removeprefix("D:")[:8]),
        authors=distinct(re.split(";| and ", metadata["Author"])),
        tags=distinct(re.split("[,;]", metadata["Keywords"])),
    )
    body = Body(tuple(elements))
    reading = Reading(warnings=[] if body.text else [SCANNED])
    if b"%%EOF" not in file.data[-4096:]:
        reading.warnings.append("It seems to be cut short, so pages may be missing.")
    add_document(reading, item, replace(body, links=links_in(body.text)), parts)
    return reading


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise RefusalError("The PDF is locked. Save a copy without its password.") from error
        raise


def _read_pages(pdf: pdfium.PdfDocument, has_images: bool) -> tuple[list[str], list[list[bytes]]]:
    texts: list[str] = []
    images: list[list[bytes]] = []
    seen: set[bytes] = set()  # a logo is on every page
    length = 0
    for page in pdf:
        with closing(page), closing(page.get_textpage()) as text:
            texts.append(text.get_text_range())
            room = MOST_IMAGES - sum(map(len, images)) if has_images else 0
            images.append(list(islice(page_images(page, seen), room)))
        if (length := length + len(texts[-1])) > 2 * MAX_DOCUMENT_CHARACTERS:
            break
    return texts, images
