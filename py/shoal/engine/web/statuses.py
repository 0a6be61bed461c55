"""What HTTP's statuses ask of a client."""

from collections.abc import Sequence
from email.utils import mktime_tz, parsedate_tz
from itertools import takewhile

from shoal.protocol.network import Answer

TOO_MANY_REQUESTS = 429
BUSY = (TOO_MANY_REQUESTS, 503)
FOR_GOOD = (301, 308)
MOST_REDIRECTS = 10
TOO_MANY_REDIRECTS = "It redirects round in a circle."
DEFAULT_WAIT = 5  # seconds, when a busy site gives no Retry-After or hides it from the page
LONGEST_WAIT = 120  # seconds; a site that asks for more is better tried another time


def retry_seconds(answer: Answer, now: float) -> float | None:
    """Retry-After is a number of seconds or a date."""
    asked = answer.retry_after.strip()
    if asked.isdecimal():
        return int(asked[:9])
    try:
        return max(0, mktime_tz(date) - now) if (date := parsedate_tz(asked)) else None
    except (ValueError, OverflowError):
        return None


def moved_for_good(answers: Sequence[Answer]) -> str:
    """Where the permanent redirects at the start of a chain lead, if there are any."""
    permanent = list(takewhile(lambda answer: answer.status in FOR_GOOD, answers))
    return permanent[-1].location if permanent else ""
