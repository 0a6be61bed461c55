"""Tags in a browser's files, which part them with commas and have no escape for one."""

from collections.abc import Sequence

LONGEST_TAG = 100  # Firefox drops a longer one. It counts UTF-16 units


def without_comma(tag: str) -> str:
    return tag.replace(",", ";")


def for_firefox(tag: str) -> str:
    units = without_comma(tag).encode("utf-16-le")
    if len(units) <= 2 * LONGEST_TAG:
        return without_comma(tag)
    return units[: 2 * (LONGEST_TAG - 1)].decode("utf-16-le", "ignore") + "…"


def as_known(tags: Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
    """A tag that an export had to respell is still the same one when it comes back."""
    meant = {spell(tag): tag for spell in (for_firefox, without_comma, str) for tag in known}
    return tuple(dict.fromkeys(meant.get(tag, tag) for tag in tags))
