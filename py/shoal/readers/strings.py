"""Tidying of the strings that files hold."""

import re
from collections.abc import Iterable
from html import unescape
from html.entities import html5
from unicodedata import normalize

# Control characters break XML exports, and half a surrogate pair cannot be encoded at all.
UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Text that is declared as Latin-1 nearly always uses Windows' quotes and dashes in this range.
WINDOWS_PUNCTUATION = {code: bytes([code]).decode("cp1252", "ignore") for code in range(128, 160)}
ENTITY = re.compile(r"&(#\d{1,8};|#[xX][0-9a-fA-F]{1,8};|\w{2,32};)")


def clean(text: str) -> str:
    return (text if text.isprintable() else UNWRITABLE.sub(_stand_in, text)).strip()


def as_address(text: str) -> str:
    """An address is never mended. Only the space around it goes, and what cannot be stored."""
    return text.strip().encode(errors="ignore").decode()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def plain_name(name: str) -> str:
    """Only its letters and digits, in lower case."""
    return re.sub(r"[\W_]+", "", normalize("NFC", name)).lower()


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Tags or authors, without blanks and repeats."""
    return tuple(dict.fromkeys(filter(None, map(one_line, names))))


def decode_entities(text: str) -> str:
    """Only those that end in a semicolon, so that `?a=1&copy=2` keeps its meaning."""
    return ENTITY.sub(_character, text) if "&" in text else text


def _stand_in(character: re.Match[str]) -> str:
    return WINDOWS_PUNCTUATION.get(ord(character[0]), " " if character[0].isspace() else "")


def _character(entity: re.Match[str]) -> str:
    return unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])
