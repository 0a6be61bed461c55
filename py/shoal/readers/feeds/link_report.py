"""The file that the links command writes."""

from msgspec import Struct, json

from shoal.model.links import CheckedLink
from shoal.readers.file import File
from shoal.readers.limits import checked_json
from shoal.readers.reading import Reading


class LinkReport(Struct, tag_field="format", tag="shoal-links-1"):
    links: list[CheckedLink]
    is_complete: bool = True  # or else the next run carries on from it


def read(file: File) -> Reading:
    return Reading(checked_links=json.decode(checked_json(file.text), type=LinkReport).links)
