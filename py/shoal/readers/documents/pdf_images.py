"""The pictures on a PDF's page, as files that a browser shows."""

from collections.abc import Iterator
from contextlib import suppress

import pypdfium2 as pdfium

from shoal.readers.image_types import png_file

SMALLEST_SIDE = 100  # pixels; smaller ones are bullets, rules and logos
LONGEST_SIDE = 1000  # larger ones keep every second, third ... pixel
MOST_PIXELS = 40_000_000  # decoding more would take hundreds of megabytes
LARGEST_JPEG = 400_000  # bytes; one up to this size is kept as it is


def page_images(page: pdfium.PdfPage, seen: set[bytes]) -> Iterator[bytes]:
    """Those that are not in `seen`, to which they are added."""
    for image in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE], max_depth=3):
        with suppress(pdfium.PdfiumError):  # a damaged image leaves the text readable
            width, height = image.get_px_size()
            if min(width, height) < SMALLEST_SIDE or width * height > MOST_PIXELS:
                continue
            stored = bytes(image.get_data())
            if stored in seen:
                continue
            seen.add(stored)
            if image.get_filters() == ["DCTDecode"] and len(stored) <= LARGEST_JPEG:
                yield stored
            else:
                yield _png(image.get_bitmap())


def _png(bitmap: pdfium.PdfBitmap) -> bytes:
    step = -(-max(bitmap.width, bitmap.height) // LONGEST_SIDE)
    width, height = bitmap.width // step or 1, bitmap.height // step or 1
    pixels, channels = bytes(bitmap.buffer), bitmap.n_channels
    sources = (2, 1, 0) if channels > 1 else (0, 0, 0)  # PDFium's order is blue, green, red
    rows = bytearray()
    for y in range(height):
        start = y * step * bitmap.stride
        line = pixels[start : start + width * step * channels]
        row = bytearray(1 + 3 * width)  # the first byte says that the row is not filtered
        for target, source in enumerate(sources, 1):
            row[target::3] = line[source :: step * channels][:width]
        rows += row
    return png_file(width, height, bytes(rows))
