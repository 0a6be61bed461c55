"""The kinds of image that every browser shows."""

import re
import struct
import zlib

SIGNATURES = re.compile(
    rb"(?P<png>\x89PNG\r\n\x1a\n)|(?P<jpg>\xff\xd8\xff)|(?P<gif>GIF8[79]a)"
    rb"|(?P<webp>RIFF....WEBP)|(?P<avif>....ftypavi[fs])|(?P<bmp>BM....\0\0\0\0)"
    rb"|(?P<svg>(?:\xef\xbb\xbf)?(?:\s*+<[?!][^<>]*+>)*+\s*+<svg\s)",
    re.DOTALL,
)


def image_ending(data: bytes) -> str:
    signature = SIGNATURES.match(data)
    return signature.lastgroup or "" if signature else ""


def png_file(width: int, height: int, rows: bytes) -> bytes:
    """From rows of RGB, each after its filter byte. Pillow has no build for the browser."""
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows, 1), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
