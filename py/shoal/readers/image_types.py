"""The kinds of image that every browser shows."""

import re

SIGNATURES = re.compile(
    rb"(?P<png>\x89PNG\r\n\x1a\n)|(?P<jpg>\xff\xd8\xff)|(?P<gif>GIF8[79]a)"
    rb"|(?P<webp>RIFF....WEBP)|(?P<avif>....ftypavi[fs])|(?P<bmp>BM....\0\0\0\0)"
    rb"|(?P<svg>(?:\xef\xbb\xbf)?(?:\s*+<[?!][^<>]*+>)*+\s*+<svg\s)",
    re.DOTALL,
)


def image_ending(data: bytes) -> str:
    signature = SIGNATURES.match(data)
    return signature.lastgroup or "" if signature else ""
