"""A link that was dragged to the desktop: `.url` on Windows, `.webloc` on macOS, `.desktop`."""

import plistlib
import re
from html import unescape

from shoal.model.errors import RefusalError
from shoal.readers.bookmarks.folders import folder_at
from shoal.readers.file import File
from shoal.readers.reading import Reading

# BASEURL, in an earlier section, is the page that the link was on.
IN_TEXT = re.compile(r"^URL(?:\[\$e\])?=(.+)|<key>URL</key>\s*<string>([^<]+)", re.MULTILINE)
LARGEST_BINARY = 4096  # bytes; a larger property list holds more than a link
SAFARI = "It is Safari's own file. In Safari, choose File › Export, and drop that file."


def read(file: File) -> Reading:
    if b"WebBookmarkType" in file.data:
        raise RefusalError(SAFARI)
    if not (url := _address(file)):
        raise RefusalError("It is a shortcut or a settings file with no address in it.")
    reading = Reading()
    reading.add_bookmark(url, file.stem, folder=folder_at(*file.folders))
    return reading


def _address(file: File) -> str:
    if file.data.startswith(b"bplist"):
        is_small = len(file.data) <= LARGEST_BINARY
        return str(plistlib.loads(file.data).get("URL", "")) if is_small else ""
    found = IN_TEXT.search(file.text)
    return (found[1] or unescape(found[2])) if found else ""
