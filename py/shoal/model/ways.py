"""The three ways to organise a library."""

from collections.abc import Sequence
from typing import Literal

from shoal.model.record import Record, make_id
from shoal.model.settings import Setting

FOLDER_PREFIX = "folder-"


class Way(Record, frozen=True):
    """By topic; keep my folders and file the loose items into them; or tidy one folder only."""

    kind: Literal["topic", "folders", "tidy"] = "topic"
    folder: tuple[str, ...] = ()  # the one to tidy

    @property
    def key(self) -> str:
        return make_id(self.kind, *self.folder)


WAY = Setting("way", Way, Way())


def folder_group_id(names: Sequence[str]) -> str:
    """Folders that differ only in case are one group, since siblings never share a name."""
    return FOLDER_PREFIX + make_id(*(name.casefold() for name in names))
