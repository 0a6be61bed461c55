"""Pocket's and Instapaper's HTML exports: bookmark files with other tags for the same parts."""

import re

from shoal.readers.bookmarks import netscape
from shoal.readers.file import File
from shoal.readers.reading import Reading

AS_NETSCAPE = {"h1": "h3", "ul": "dl", "ol": "dl", "li": "dt"}
RENAMED = re.compile(rf"(</?)({'|'.join(AS_NETSCAPE)})>")


def read(file: File) -> Reading:
    text = RENAMED.sub(lambda tag: f"{tag[1]}{AS_NETSCAPE[tag[2]]}>", file.text)
    return netscape.read(File(file.name, text.encode()))
