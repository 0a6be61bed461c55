"""The base of everything that is stored or crosses between the page and the worker."""

from hashlib import blake2b

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, and stored by field name: a new field with a default needs no migration."""


def make_id(*parts: str | bytes) -> str:
    """A lasting id from whatever makes a record the one it is."""
    joined = b"\0".join(
        part.encode(errors="replace") if isinstance(part, str) else part for part in parts
    )
    return blake2b(joined, digest_size=8).hexdigest()
