"""How two copies of a record become one. Each field declares its rule beside itself.

Backups, duplicates, new addresses, newer exports and files read again all go by these rules.
"""

from collections.abc import Callable, Mapping
from functools import cache
from inspect import get_annotations
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

Value = TypeVar("Value")
Merged = TypeVar("Merged", bound=Struct)

# When a field was last changed in each visit that changed it, in milliseconds. One time alone
# would not tell a change that replaced another from one that was made in ignorance of it.
Clock = dict[str, int]


class MergeRule(Struct, frozen=True):
    """A change that was made to the other value always stands. The rule settles the rest."""

    combine: Callable[[Any, Any], Any] | None = None  # with none, the preferred value is taken
    is_timed: bool = False  # the later change is preferred
    firmness: Callable[[Any], int] | None = None  # of the record; it counts before the time
    along: tuple[str, ...] = ()  # fields that only make sense with this one


def both_texts(first: str, second: str) -> str:
    """Unless one holds the other, as when the person has only added to it."""
    if second in first:
        return first
    return second if first in second else f"{first}\n\n{second}"


def union(first: tuple[Value, ...], second: tuple[Value, ...]) -> tuple[Value, ...]:
    return tuple(dict.fromkeys(first + second)) if second else first


FILLED = MergeRule()  # for a field that declares none: ours, unless it is blank
OURS = MergeRule(lambda first, _: first)  # for one in which zero or nothing is a value too
THEIRS = MergeRule(lambda first, second: second or first)
LATER = MergeRule(is_timed=True)
BOTH_TEXTS = MergeRule(both_texts, is_timed=True)
UNION = MergeRule(union, is_timed=True)


class RuledField(NamedTuple):
    name: str
    rule: MergeRule
    value: Callable[[Any], Any]  # of a record; a tuple if other fields go along

    def spread(self, value: Any) -> dict[str, Any]:
        """That value by the names of its fields."""
        along = self.rule.along
        return dict(zip((self.name, *along), value if along else [value], strict=True))


@cache
def ruled_fields(kind: type) -> dict[str, RuledField]:
    rules = {
        name: getattr(hint, "__metadata__", [FILLED])[0]
        for name, hint in get_annotations(kind).items()
    }
    along = {name for rule in rules.values() for name in rule.along}
    return {
        name: RuledField(name, rule, attrgetter(name, *rule.along))
        for name, rule in rules.items()
        if name not in along
    }


def follows(clock: Clock, other: Clock) -> bool:
    """Whether a change was made in knowledge of the other."""
    return clock != other and all(clock.get(visit, 0) >= time for visit, time in other.items())


def last_change(clock: Clock) -> int:
    return max(clock.values(), default=0)


def merged(
    ours: Merged,
    theirs: Merged,
    our_clocks: Mapping[str, Clock] = {},
    their_clocks: Mapping[str, Clock] = {},
    *,
    are_two: bool = False,
) -> Merged:
    """If they `are_two` records rather than copies of one, neither's changes undo the other's."""
    if ours == theirs:
        return ours
    values: dict[str, Any] = {}
    for name, field in ruled_fields(type(ours)).items():
        if field.value(ours) != field.value(theirs):
            sides = (ours, our_clocks.get(name, {})), (theirs, their_clocks.get(name, {}))
            values |= field.spread(_settled(field, *sides, are_two))
    return replace(ours, **values)


def followed(record: Struct, name: str, was: Any, now: Any) -> Any:
    """A field after a change from `was` to `now` that was made to another copy of the record."""
    ours, combine = getattr(record, name), ruled_fields(type(record))[name].rule.combine
    if was == now or ours == was or not combine:
        return ours if was == now else now
    if isinstance(ours, tuple):
        kept = tuple(each for each in ours if each in now or each not in was)
        return combine(kept, tuple(each for each in now if each not in was))
    return combine(ours, now)


def _settled(
    field: RuledField, ours: tuple[Any, Clock], theirs: tuple[Any, Clock], are_two: bool
) -> Any:
    rule = field.rule
    for (record, clock), (_, other) in ((ours, theirs), (theirs, ours)):
        if not are_two and follows(clock, other):
            return field.value(record)

    def weight(side: tuple[Any, Clock]) -> tuple[int, int]:
        return rule.firmness(side[0]) if rule.firmness else 0, last_change(side[1])

    (first, clock), (second, _) = sorted((ours, theirs), key=weight, reverse=True)
    if rule.combine:
        return rule.combine(field.value(first), field.value(second))
    is_gap = not (getattr(first, field.name) or (clock and not are_two))
    return field.value(second if is_gap and getattr(second, field.name) else first)
