"""Half of a surrogate pair can be typed or pasted, but neither JSON nor MessagePack holds one."""

from typing import Any, TypeVar

from msgspec import Struct, msgpack
from msgspec.structs import asdict, replace

Value = TypeVar("Value")


def well_formed(value: Value) -> Value:
    """The value itself, or a copy with U+FFFD in place of each lone surrogate."""
    try:
        msgpack.encode(value)
    except UnicodeEncodeError:
        mended: Value = _mended(value)
        return mended
    return value


def _mended(value: Any) -> Any:
    match value:
        case str():
            return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        case dict():
            return {well_formed(key): well_formed(each) for key, each in value.items()}
        case Struct():
            return replace(value, **_mended(asdict(value)))
    return type(value)(map(well_formed, value))
