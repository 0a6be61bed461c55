"""The envelope in which a job crosses to the worker and back."""

from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from shoal.model.library import Changes
from shoal.protocol.job import Feature, Result
from shoal.protocol.mirror import News, changes_in

SLICE = 4000  # records that the page decodes in one go, without a stutter that shows


class RestartedError(Exception):
    """The page replaced the worker on purpose while a call was waiting for it."""


class Call(Struct):
    feature: Feature
    job: str
    request: bytes
    news: News
    database: str  # where the library's blobs are
    worker: str  # names its progress channel and the lock that it holds while alive


class Reply(Struct):
    result: Raw = Raw(b"\xc0")  # MessagePack's nil
    refusal: str = ""
    crash: str = ""  # a traceback
    slices: list[Raw] = []  # the result's changes, if they are too many to come inside it


def reply_with(result: Any) -> Reply:
    changes = changes_in(result)
    if not changes or sum(len(table) for _, table in changes.tables()) <= SLICE:
        return Reply(_encoded(result))
    rest = Changes() if result is changes else replace(result, changes=Changes())
    return Reply(_encoded(rest), slices=[*map(_encoded, changes.slices(SLICE))])


async def result_in(
    reply: Reply, shape: type[Result], pause: Callable[[], Awaitable[None]]
) -> Result:
    """`pause` is awaited before each slice."""
    result = msgpack.decode(reply.result, type=shape)
    if (changes := changes_in(result)) is not None:
        for some in reply.slices:
            await pause()
            changes.update(msgpack.decode(some, type=Changes))
    return result


def _encoded(value: object) -> Raw:
    return Raw(msgpack.encode(value))
