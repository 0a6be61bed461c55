"""The files that the feeds and links commands read and write."""

from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, Struct, json

from shoal.model.errors import RefusalError
from shoal.readers.detection import read_file
from shoal.readers.file import File
from shoal.readers.formats import Format
from shoal.readers.reading import Reading

Output = TypeVar("Output", bound=Struct)


async def read(file: File, expected: Format | None = None) -> Reading:
    async def installed(*packages: str) -> None:
        """On a machine the readers' libraries come with Shoal."""

    try:
        return await read_file(file, installed, expected)
    except ModuleNotFoundError as error:  # that for PDFs, which list no links
        raise RefusalError("It is a document, not a list.") from error


def earlier_output(out: Path, kind: type[Output]) -> Output | None:
    """Refuses a file of another kind, which the command would overwrite."""
    if not out.exists():
        return None
    try:
        data = out.read_bytes()
        json.decode(data, type=_Tagged)  # the tag is optional where only one type is expected
        return json.decode(data, type=kind)
    except (DecodeError, UnicodeDecodeError) as error:
        raise RefusalError(f"{out} is some other file. Name another with --out.") from error


def write_output(out: Path, output: Struct) -> None:
    """Whole or not at all."""
    out.parent.mkdir(parents=True, exist_ok=True)
    unfinished = out.with_name(out.name + ".part")
    unfinished.write_bytes(json.encode(output))
    unfinished.replace(out)


class _Tagged(Struct):
    format: str
