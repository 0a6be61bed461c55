"""Data that was copied from a chat or a forum together with the code fence around it."""

import re

from shoal.readers.file import File
from shoal.readers.reading import Reading

FENCED = re.compile(r"\s*```\w*\n((?:(?!```).*\n)++)```\s*")


def read(file: File) -> Reading:
    return Reading(inner=File(file.name, FENCED.sub(r"\1", file.text).encode(), file.url))
