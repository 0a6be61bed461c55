"""What a reader is given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

HEAD_LENGTH = 16_384  # enough to get past the comments and licences that open some files


@dataclass
class File:
    name: str  # with its folders
    data: bytes
    url: str | None = None  # where it was fetched from

    @cached_property
    def text(self) -> str:
        """Other encodings are a format of their own, which unpacks to UTF-8."""
        return self.data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def head(self) -> str:
        return self.text[:HEAD_LENGTH].lstrip()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def folders(self) -> tuple[str, ...]:
        return () if self.url else PurePosixPath(self.name).parent.parts


@dataclass(frozen=True)
class Packed:
    """A file inside another, unpacked only when its turn comes."""

    name: str
    unpack: Callable[[], bytes]
