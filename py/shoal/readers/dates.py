"""Dates as exports write them, to seconds since 1970."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from shoal.dialects.references import MONTHS

LATEST = 5_000_000_000  # in 2128: a larger count is in a smaller unit
CHROME_EPOCH = 11_644_473_600  # Chrome counts microseconds from 1601
COUNT = re.compile(r"(\d{1,20})(?:\.\d*)?")
YEAR_FIRST = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?(?!\d)")


def from_count(text: str) -> int | None:
    """Seconds, or milli-, micro- or nanoseconds. Zero stands for no date."""
    if not (count := COUNT.fullmatch(text)):
        return None
    seconds = int(count[1])
    if 0 < seconds // 10**6 - CHROME_EPOCH < LATEST:
        return seconds // 10**6 - CHROME_EPOCH
    while seconds > LATEST:
        seconds //= 1000
    return seconds or None


def from_calendar(text: str) -> int | None:
    """ISO 8601, the form of e-mail headers, or a year with perhaps its month and day."""
    text = text.strip()
    for parse in (datetime.fromisoformat, _year_first, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            return to_seconds(parse(text))
    return None


def month_number(month: str) -> str:
    """From its English name. Anything else is given back, shortened."""
    month = month.lower()[:3]
    return str(MONTHS.index(month) + 1) if month in MONTHS else month


def with_month_number(date: str) -> str:
    """Turns "2021 Mar 4" into "2021-3-4"."""
    if not (parts := re.match(r"(\d{4}) ([A-Za-z]+)(?: (\d\d?)\b)?", date)):
        return date
    return f"{parts[1]}-{month_number(parts[2])}-{parts[3] or ''}"


def read_date(text: str) -> int | None:
    return (from_count(text) or from_calendar(text)) if text else None


def to_seconds(moment: datetime) -> int | None:
    """A time with no zone is taken as UTC."""
    seconds = int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    return seconds if moment.year >= 1000 and seconds <= LATEST else None


def _year_first(text: str) -> datetime:
    if not (date := YEAR_FIRST.match(text)):
        raise ValueError(text)
    year, month, day = (int(part) or 1 for part in date.groups("1"))
    return datetime(year, month, day)
