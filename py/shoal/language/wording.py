"""Numbers, dates and addresses as the person reads them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

DAY = 86_400  # seconds
PATH_SEPARATOR = " › "
REMOVED_NAME = "Removed by Shoal"  # the browser's folder for what Apply takes away
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SAFE_LINK = re.compile(r"(?:https?|ftp)://", re.IGNORECASE)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def moment(seconds: int) -> datetime:
    return _EPOCH + timedelta(seconds=seconds)


def day(seconds: int | None) -> str:
    return "" if seconds is None else moment(seconds).date().isoformat()


def safe_link(url: str | None) -> str | None:
    """The address, if it may become a link."""
    return url if url and _SAFE_LINK.match(url) else None


def shorten(text: str, length: int) -> str:
    """Cut between words, where the script has spaces."""
    if len(text) <= length:
        return text
    space = text.rfind(" ", length // 2, length)
    return text[: space if space > 0 else length - 1].rstrip(" ,;:") + "…"


def as_path(names: Iterable[str]) -> str:
    return PATH_SEPARATOR.join(names)
