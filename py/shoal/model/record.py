"""The base of everything that is stored or crosses between the page and the worker."""

from hashlib import blake2b
from typing import Any, TypeVar

from msgspec import Struct, msgpack
from msgspec.structs import asdict, replace


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, and stored by field name: a new field with a default needs no migration."""


def make_id(*parts: str | bytes) -> str:
    """A lasting id from whatever makes a record the one it is."""
    joined = b"\0".join(
        part.encode(errors="replace") if isinstance(part, str) else part for part in parts
    )
    return blake2b(joined, digest_size=8).hexdigest()


Value = TypeVar("Value")


def well_formed(value: Value) -> Value:
    """The value itself, or a copy with U+FFFD in place of each lone surrogate.

    Half of a pair can be typed or pasted, but neither JSON nor MessagePack holds one.
    """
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
