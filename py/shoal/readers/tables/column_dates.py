"""A column of dates, as services write them and as spreadsheets rewrite them."""

import re
import warnings
from collections.abc import Sequence
from datetime import datetime

from dateutil.parser import parse

from shoal.language.wording import DAY
from shoal.readers.dates import from_calendar, read_date, to_seconds

DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?\d{2,4}\b")
SPREADSHEET_DAYS = re.compile(r"\d{5}(?:[.,]\d+)?")
SPREADSHEET_DAYS_TO_1970 = 25_569
ADVICE = "Write dates as 2024-12-31 and import it again."


def read_dates(cells: Sequence[str], problems: list[str]) -> list[int | None]:
    """A date that could be read in two ways, or in none, is left out and named in `problems`."""
    numeric = [found for cell in cells if (found := DAY_AND_MONTH.match(cell))]
    day_first = any(int(found[1]) > 12 or found[2] == "." for found in numeric)
    month_first = any(int(found[3]) > 12 for found in numeric)
    ambiguous = {
        found.string for found in numeric if day_first == month_first and found[1] != found[3]
    }
    dates = {cell: _read(cell, day_first) for cell in set(cells) - ambiguous - {"", "0"}}
    if ambiguous:
        example = min(ambiguous)[:40]
        problems.append(
            f"“{example}” could be day or month first, so such dates were left out. {ADVICE}"
        )
    if unread := [cell for cell, date in dates.items() if date is None]:
        problems.append(
            f"Dates such as “{min(unread)[:40]}” could not be read and were left out. {ADVICE}"
        )
    return [dates.get(cell) for cell in cells]


def _read(cell: str, day_first: bool) -> int | None:
    if SPREADSHEET_DAYS.fullmatch(cell):
        return round((float(cell.replace(",", ".")) - SPREADSHEET_DAYS_TO_1970) * DAY)
    if cell.isdecimal() and len(cell) in (4, 8):  # a year, or 20241231
        return from_calendar(cell)
    if re.fullmatch(r"\d+(?:\.\d+)?|\d{4}-\d\d-\d\d(?:T.*| [\d:.+-]+)?", cell):
        return read_date(cell)
    try:
        with warnings.catch_warnings(action="ignore"):  # of time zones that it does not know
            year_first = cell[:4].isdecimal()
            # The default's year is too early to count, so a date with no year gives none.
            moment = parse(
                cell[:80], default=datetime(1, 1, 1), dayfirst=day_first and not year_first
            )
        return to_seconds(moment)
    except (ValueError, OverflowError):
        return None
