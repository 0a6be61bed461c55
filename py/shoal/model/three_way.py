"""Merging two changes to one value, field by field."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from shoal.model.cards import Card
from shoal.model.collages import Piece
from shoal.model.groups import Filing

# Fields that only make sense together, so that one side must give them all.
TOGETHER: dict[type, tuple[str, ...]] = {
    Filing: Filing.__struct_fields__,
    Card: ("x", "y", "width", "height", "latched"),
    Piece: ("moments", "by_person"),
}

Settle = Callable[[Any, Any], Any]  # chooses between our value and theirs


def merged(base: object, ours: object, theirs: object, settle: Settle) -> Any:
    """Each field from the side that changed it. `settle` decides where both did."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if isinstance(base, dict) and isinstance(ours, dict) and isinstance(theirs, dict):
        keys = ours | theirs
        values = {k: merged(base.get(k), ours.get(k), theirs.get(k), settle) for k in keys}
        return {key: value for key, value in values.items() if value is not None}
    if not (isinstance(ours, Struct) and type(base) is type(ours) is type(theirs)):
        return settle(ours, theirs)
    sides, fields = (base, ours, theirs), dict[str, object]()
    together = TOGETHER.get(type(ours), ())
    alone = [(name,) for name in ours.__struct_fields__ if name not in together]
    for name, *others in [*alone, *filter(None, [together])]:
        was, our, their = map(attrgetter(name, *others), sides)
        value = merged(was, our, their, settle)
        fields.update(zip([name, *others], value if others else [value], strict=True))
    return replace(ours, **fields)
