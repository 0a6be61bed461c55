"""What a reader is given."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from unicodedata import normalize

HEAD_LENGTH = 32_768  # enough to get past the comments and licences that open some files
NOTION_ID = re.compile(r" [0-9a-f]{32}(?:_all)?$")  # ends each name in Notion's export
NOTION_WRAPPER = re.compile(r"(?:[0-9a-f-]{36}_)?Export(?:Block)?(?:-[0-9a-f-]{36}|-Part-\d+)+")


@dataclass
class File:
    name: str  # with its folders
    data: bytes
    url: str | None = None  # where it was fetched from
    parts: dict[str, bytes] = field(default_factory=dict)  # a saved page's images, by reference
    charset: str = ""  # from the Content-Type header that it came with
    decoding_warning: str = ""  # known once `text` has been read

    def __post_init__(self) -> None:
        self.name = normalize("NFC", self.name)  # macOS stores accents apart from their letters

    @cached_property
    def as_utf8(self) -> str | None:
        """Most files are, and then `text` needs no library."""
        try:
            return self.data.decode("utf-8-sig")
        except UnicodeDecodeError:
            return None

    @cached_property
    def text(self) -> str:
        if (text := self.as_utf8) is None:
            from shoal.readers.decoding import decode

            text, self.decoding_warning = decode(self.data, self.charset)
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    @cached_property
    def head(self) -> str:
        return self.text[:HEAD_LENGTH].lstrip("\ufeff \t\n")

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return NOTION_ID.sub("", PurePosixPath(self.name).stem)

    @property
    def name_as_title(self) -> str:
        if re.fullmatch(r"[\d-]+", self.stem):  # a daily note
            return self.stem
        stem = self.stem.replace("_", " ")
        return stem if " " in stem else stem.replace("-", " ")

    @property
    def folders(self) -> list[str]:
        parents = () if self.url else PurePosixPath(self.name).parent.parts
        names = (NOTION_ID.sub("", name.removesuffix(".zip")) for name in parents)
        return [name for name in names if not NOTION_WRAPPER.fullmatch(name)]


@dataclass(frozen=True)
class Listed:
    """A file of a drop or an archive, loaded only when its turn comes."""

    name: str
    size: int
    load: Callable[[], Awaitable[bytes]]
