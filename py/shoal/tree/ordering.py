"""Joining two orders of a folder's contents."""

from collections import defaultdict
from collections.abc import Iterable, Sequence


def interleaved(standing: Sequence[str], model: Iterable[str]) -> list[str]:
    """The first order, with each key that only the model has put after the one it follows there."""
    known, anchor = set(standing), ""
    followers: defaultdict[str, list[str]] = defaultdict(list)
    for key in model:
        if key in known:
            anchor = key
        else:
            followers[anchor].append(key)
    return followers[""] + [each for key in standing for each in (key, *followers.get(key, ()))]
