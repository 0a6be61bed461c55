"""Finds the library's word that a misspelt one was meant to be."""

from collections.abc import Callable, Collection

# Letters of the longer of the two words: most shorter strings are near some word.
SHORTEST_WITH_ONE, SHORTEST_WITH_TWO = 5, 9


def meant_by(typed: str, keys: Collection[str], holders: Callable[[str], int]) -> str | None:
    """Of the words that are the fewest slips away, the one that most items hold."""
    if not typed.isalpha() or len(typed) < SHORTEST_WITH_ONE - 1:
        return None
    near = [key for key in keys if key[:1] == typed[0] or key[-1:] == typed[-1]]
    for slips, shortest in enumerate((SHORTEST_WITH_ONE, SHORTEST_WITH_TWO), 1):
        long_enough = (key for key in near if max(len(key), len(typed)) >= shortest)
        if found := [key for key in long_enough if _is_within(typed, key, slips) and holders(key)]:
            # The first letter is seldom the wrong one.
            return max(sorted(found), key=lambda key: (key[0] == typed[0], holders(key)))
    return None


def _is_within(a: str, b: str, slips: int) -> bool:
    """A slip is a letter left out, added or replaced, or two swapped."""
    if not slips or abs(len(a) - len(b)) > slips:
        return a == b
    while a and a[0] == b[:1]:
        a, b = a[1:], b[1:]
    rests = [(a[1:], b), (a, b[1:]), (a[1:], b[1:]), *[(a[2:], b[2:])] * (a[:2] == b[1::-1])]
    return any(_is_within(*rest, slips - 1) for rest in rests)
