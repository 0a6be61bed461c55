"""PDFs made from lines of text, for the benchmark and the tests."""

import zlib
from collections.abc import Sequence

PICTURE_SIDE = 120


def make_pdf(
    pages: Sequence[Sequence[str]], title: str = "", heading: str = "", picture: bytes = b""
) -> bytes:
    """The heading and the picture, a square of one RGB colour, go on the first page."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%b]>>"
        % (len(pages), b" ".join(b"%d 0 R" % (6 + 2 * page) for page in range(len(pages)))),
        b"<</Title<%b>>>" % f"\ufeff{title}".encode("utf-16-be").hex().encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        _picture(picture) if picture else b"<<>>",
    ]
    for number, lines in enumerate(pages):
        content = b"BT /F 10 Tf 14 TL 50 760 Td %b ET" % b" ".join(_shown(line) for line in lines)
        if number == 0 and heading:
            content = b"BT /F 20 Tf 50 800 Td %b ET %b" % (_shown(heading), content)
        if number == 0 and picture:
            content += b" q 120 0 0 120 50 50 cm /P Do Q"
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %d 0 R"
            b"/Resources<</Font<</F 4 0 R>>/XObject<</P 5 0 R>>>>>>" % (len(objects) + 2)
        )
        objects.append(_stream(content))
    file, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, source in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%b\nendobj\n" % (number, source)
    trailer = b"trailer\n<</Size %d/Root 1 0 R/Info 3 0 R>>\n" % (len(objects) + 1)
    return file + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(file)


def _shown(line: str) -> bytes:
    return b"<%b> Tj T*" % line.encode("cp1252", "replace").hex().encode()


def _picture(colour: bytes) -> bytes:
    kind = b"/Subtype/Image/ColorSpace/DeviceRGB/BitsPerComponent 8"
    size = b"/Width %d/Height %d" % (PICTURE_SIDE, PICTURE_SIDE)
    return _stream(colour * PICTURE_SIDE**2, kind + size)


def _stream(content: bytes, entries: bytes = b"") -> bytes:
    packed = zlib.compress(content)
    return b"<<%b/Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream" % (
        entries,
        len(packed),
        packed,
    )
