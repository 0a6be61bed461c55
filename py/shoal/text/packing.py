"""What was fitted on a library, as bytes that the same build of Shoal can read back.

The lexicon is only named in them, and large arrays are not copied.
"""

import pickle
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from io import BytesIO
from typing import Any

from shoal.text.lexicon import Fetch, Lexicon

LARGE = 2**16  # bytes from which an array is a part of its own


async def pack(
    value: object, lexicon: Lexicon, fetch: Fetch, languages: Iterable[int]
) -> list[memoryview]:
    """`languages` are those whose word tables the value refers to."""
    spoken, file = bytes(languages), BytesIO()
    places = {id(known): n for n, known in enumerate(await _known(lexicon, fetch, spoken))}
    arrays: list[memoryview] = []

    def is_small(buffer: pickle.PickleBuffer) -> bool:
        if len(array := buffer.raw()) >= LARGE:
            arrays.append(array)
        return len(array) < LARGE

    class Packer(pickle.Pickler):
        def persistent_id(self, part: object) -> int | None:
            return places.get(id(part))

        def reducer_override(self, part: object) -> Any:
            """Leaves out what cached properties hold."""
            if is_dataclass(part) and not isinstance(part, type):
                return type(part), tuple(getattr(part, field.name) for field in fields(part))
            return NotImplemented

    Packer(file, protocol=5, buffer_callback=is_small).dump(value)
    return [memoryview(spoken), file.getbuffer(), *arrays]


async def unpack(parts: Sequence[memoryview], lexicon: Lexicon, fetch: Fetch) -> Any:
    """Only for what `pack` gave: a pickle can run any code."""
    spoken, pickled, *arrays = parts
    known = await _known(lexicon, fetch, spoken)

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, place: int) -> object:
            return known[place]

    return Unpacker(BytesIO(pickled), buffers=arrays).load()


async def _known(lexicon: Lexicon, fetch: Fetch, languages: Iterable[int]) -> list[object]:
    tables = await lexicon.tables(languages, fetch)
    return [lexicon, lexicon.dictionary, lexicon.languages, *tables.values()]
