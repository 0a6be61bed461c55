"""JSON, which is parsed once and then told by its shape."""

import json
import re
from typing import Any

from shoal.model.errors import RefusalError
from shoal.readers.bookmarks import chrome, firefox
from shoal.readers.feeds import json_feed
from shoal.readers.file import File
from shoal.readers.limits import checked_json
from shoal.readers.reading import Reading
from shoal.readers.references import csl
from shoal.readers.tables import json_records

OPENING_COMMENTS = re.compile(r"\A(?:\s*+//.*)+")


def read(file: File) -> Reading:
    match value := _parse(checked_json(OPENING_COMMENTS.sub("", file.text))):
        case {"roots": dict()}:
            return chrome.read(value, file.name)
        case {"type": "text/x-moz-place-container"}:
            return firefox.read(value)
        case {"version": str(version), "items": list()} if "jsonfeed" in version:
            return json_feed.read(value, file.url)
        case list(works) | {"items": list(works)} if works and csl.is_work(works[0]):
            return csl.read(works)
    return json_records.read(value)


def _parse(text: str) -> Any:
    """One value, or one a line."""
    try:
        if re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text):
            return [json.loads(line) for line in text.split("\n") if line.strip()]
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise RefusalError(
            f"It is JSON that is damaged or cut short, at line {error.lineno}."
        ) from error
