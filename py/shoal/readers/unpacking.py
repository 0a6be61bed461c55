"""Reading a file and all that is packed in it."""

from collections.abc import Awaitable, Callable

from shoal.model.errors import RefusalError
from shoal.readers.batch import Member, members
from shoal.readers.limits import check_nesting, check_unpacked
from shoal.readers.link_files import ReadFile
from shoal.readers.reading import Reading


async def read_packed(
    outer: Member,
    read: ReadFile,
    add: Callable[[str, Reading], Awaitable[None]],
    note: Callable[[str, str], None],
    progress: Callable[[str, float], None] = lambda name, done: None,
) -> None:
    """Each callback is given a file's name. One that fails never stops the rest."""
    pending = [(outer, 0)]
    done = unpacked = 0
    while pending:
        member, depth = pending.pop()
        name = member.listed.name
        progress(name, done / (done + len(pending) + 1))
        done += 1
        if member.is_read:
            continue
        try:
            check_nesting(depth)
            reading = await member.read(read)
            inside = sum(packed.size for packed in reading.members)
            check_unpacked(unpacked + inside)
            unpacked += inside
            pending += ((packed, depth + 1) for packed in reversed(members(reading.members)))
            await add(name, reading)
            if reading.is_empty:
                note(name, "It holds no entries.")
        except RefusalError as refusal:
            note(name, str(refusal))
