"""Merging two changes to one value, field by field."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from shoal.model.rules import ruled_fields

Settle = Callable[[Any, Any], Any]  # chooses between our value and theirs


def three_way(base: object, ours: object, theirs: object, settle: Settle) -> Any:
    """Each field from the side that changed it. `settle` decides where both did."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if isinstance(base, dict) and isinstance(ours, dict) and isinstance(theirs, dict):
        keys = ours | theirs
        values = {k: three_way(base.get(k), ours.get(k), theirs.get(k), settle) for k in keys}
        return {key: value for key, value in values.items() if value is not None}
    if not (isinstance(ours, Struct) and type(base) is type(ours) is type(theirs)):
        return settle(ours, theirs)
    fields: dict[str, Any] = {}
    for field in ruled_fields(type(ours)).values():
        was, our, their = map(field.value, (base, ours, theirs))
        fields |= field.spread(three_way(was, our, their, settle))
    return replace(ours, **fields)
