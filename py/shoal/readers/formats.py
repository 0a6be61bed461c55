"""Which reader a file needs, told by its content."""

import re
from dataclasses import dataclass
from importlib import import_module

from shoal.model.jobs import RefusalError
from shoal.readers.file import File
from shoal.readers.reading import Reading


@dataclass(frozen=True)
class Format:
    name: str
    module: str  # in this package, with a function `read(file) -> Reading`
    packages: tuple[str, ...] = ()  # to load before the module

    def read(self, file: File) -> Reading:
        reader = import_module(f"shoal.readers.{self.module}")
        try:
            reading: Reading = reader.read(file)
        except RefusalError:
            raise
        except Exception as error:  # parsers raise all manner of things on damaged input
            raise RefusalError(
                f"It looks like {self.name}, but is damaged or cut short."
            ) from error
        return reading


BOOKMARKS = Format("a bookmarks file", "netscape")
BOOKMARK_SIGNS = re.compile(r"<!doctype netscape-bookmark|<dt>\s*<(?:a|h3)\s", re.IGNORECASE)


def format_of(file: File) -> Format:
    if not file.data.strip():
        raise RefusalError("The file is empty.")
    if BOOKMARK_SIGNS.search(file.data[:9999].decode(errors="replace")):
        return BOOKMARKS
    raise RefusalError("It is not in a format that Shoal reads.")
