"""The envelope in which a job crosses to the worker and back."""

from msgspec import Raw, Struct

from shoal.protocol.job import Feature
from shoal.protocol.mirror import News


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
