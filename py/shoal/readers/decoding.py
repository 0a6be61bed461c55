"""Bytes to text."""

from bs4.dammit import EncodingDetector, UnicodeDammit

# Rare code pages that a few Western accents are mistaken for.
UNLIKELY = {"windows-1257", "iso8859-4", "macroman", "maclatin2", "cp775", "cp850", "hp-roman8"}


def decode(data: bytes) -> tuple[str, bool]:
    """By its byte order mark, as UTF-8, as it declares, or as a guess: the first that fits.

    Also tells whether it was a guess.
    """
    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    text = UnicodeDammit(
        data, is_html=True, user_encodings=["utf-8"], exclude_encodings=UNLIKELY - {declared}
    )
    used = text.original_encoding or "utf-8"
    return text.unicode_markup or "", used != declared and not used.startswith("utf")
