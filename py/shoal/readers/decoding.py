"""Bytes to text."""

from codecs import BOM_UTF8

from bs4.dammit import EncodingDetector, UnicodeDammit

# Rare code pages that a few Western accents are mistaken for.
UNLIKELY = {"windows-1257", "iso8859-4", "macroman", "maclatin2", "cp775", "cp850", "hp-roman8"}
GUESSED = "Its encoding had to be guessed. If letters look wrong, undo, and save it as UTF-8."
BROKEN = "It says that it is UTF-8, but some characters are not. They are shown as \ufffd."


def decode(data: bytes, charset: str = "") -> tuple[str, str]:
    """The text, and a warning if letters may be wrong. `charset` is that of an HTTP header.

    What declares only UTF-8 is UTF-8. Anything else is read by its byte order mark, as UTF-8, as
    it declares, or as a guess: the first that fits.
    """
    own = EncodingDetector.find_declared_encoding(data, is_html=True)
    declared = [name.lower() for name in (charset, own) if name]
    if data.startswith(BOM_UTF8) or (declared and set(declared) <= {"utf-8", "utf8"}):
        text = data.decode("utf-8-sig", "replace")
        return text, BROKEN if text.count("\ufffd") > data.count("\ufffd".encode()) else ""
    found = UnicodeDammit(
        data, user_encodings=["utf-8", *declared], exclude_encodings=UNLIKELY - set(declared)
    )
    used = found.original_encoding or "utf-8"
    return found.unicode_markup or "", "" if used in declared or used.startswith("utf") else GUESSED
