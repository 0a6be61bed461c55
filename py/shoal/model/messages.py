"""The envelope in which a job crosses to the worker and back."""

from msgspec import Raw, Struct

from shoal.model.jobs import Job
from shoal.model.library import Changes
from shoal.model.mirror import News


class Call(Struct):
    handler: str
    request: bytes
    news: News
    database: str  # where the library's blobs are
    data: str  # the address of static/data/
    worker: str  # names its progress channel and the lock that it holds while alive


class Reply(Struct):
    result: Raw = Raw(b"\xc0")  # MessagePack's nil
    refusal: str = ""
    crash: str = ""  # a traceback


# Brings the worker's caches up to date, so that the next import or search need not.
WARM_UP = Job("organising.warm_up", bool, bool)
# Makes the changes, then files, names and places whatever they leave without.
ORGANISE = Job("organising.organise_after", Changes, Changes)
