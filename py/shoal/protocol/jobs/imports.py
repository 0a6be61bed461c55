"""The messages of an import."""

from typing import Literal

from msgspec import Struct

from shoal.model.library import Changes
from shoal.model.record import Record
from shoal.protocol.job import Feature, Job

REMOVED = "removed earlier"  # why an entry was skipped


class Upload(Record, frozen=True):
    """A file that the page holds for the worker, which reads it by its place in the request."""

    name: str  # with its folders, if a folder was dropped
    size: int
    written: int = 0  # the file's own time, in milliseconds


# How a browser's export is read: as a later state of a source, as an earlier one, or by itself.
ReadAs = Literal["", "newer", "older", "other"]


class ImportRequest(Record, frozen=True):
    uploads: tuple[Upload, ...]
    now: int
    read_as: ReadAs = ""  # the person's word, in place of Shoal's judgement


class Problem(Record, frozen=True):
    """A file that gave nothing, or less than it holds."""

    file: str
    cause: str


class Report(Struct):
    added: int = 0
    already_there: int = 0
    skipped: dict[str, int] = {}  # by reason
    feeds_added: int = 0
    problems: list[Problem] = []
    updated: int = 0  # known entries that changed
    remarks: list[str] = []  # whole sentences on what else the import did
    other_reading: ReadAs = ""  # how the person may have an export read instead

    @property
    def read(self) -> int:
        return self.added + self.updated + self.already_there + sum(self.skipped.values())

    def skip(self, reason: str, count: int = 1) -> None:
        self.skipped[reason] = self.skipped.get(reason, 0) + count


class Imported(Struct):
    changes: Changes
    report: Report
    ids: list[str] = []  # every item that was read, whether new or already there


IMPORT_FILES = Job(Feature.IMPORTS, "import_files", ImportRequest, Imported)
