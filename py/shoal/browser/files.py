"""Files coming in by drop or paste, and going out as downloads."""

import asyncio
from collections.abc import Coroutine, Iterator
from itertools import islice

import js
from msgspec import Struct

from shoal.browser.dom import el
from shoal.browser.ffi import Js, as_blob, as_js, breathe, once

PIECES_AT_A_TIME = 1000
DOWNLOAD_GRACE = 600  # seconds in which the browser may still be reading a download


class Picked(Struct, frozen=True):
    name: str  # with its folders, if a folder was dropped
    file: Js


def picked(files: Js) -> list[Picked]:
    return [Picked(file.webkitRelativePath or file.name, file) for file in files]


def text_file(name: str, text: str) -> Picked:
    return Picked(name, js.File.new(as_js([text]), name))


def transferred(transfer: Js) -> Coroutine[None, None, list[Picked]]:
    """What a drop or a paste holds. Call it during the event, which is emptied afterwards."""
    parts = [part for part in transfer.items if part.kind == "file"]
    found = [(part.webkitGetAsEntry(), part.getAsFile()) for part in parts]
    links = [line for line in transfer.getData("text/uri-list").splitlines() if line[:1] != "#"]
    text = "\n".join(links) or transfer.getData("text/plain")

    async def gather() -> list[Picked]:
        files = []
        for entry, file in found:
            if entry and entry.isDirectory:
                files += await _walk(entry)
            elif file:
                files.append(Picked(file.name, file))
        return files if found or not text.strip() else [text_file("Pasted text", text)]

    return gather()


async def text_blob(pieces: Iterator[str]) -> Js:
    """A batch at a time, so that neither the page's memory nor its thread holds all of it."""
    parts = []
    while batch := list(islice(pieces, PIECES_AT_A_TIME)):
        parts.append(as_blob("".join(batch).encode()))
        await breathe()
    return as_blob(*parts)


def download(name: str, blob: Js) -> None:
    address = js.URL.createObjectURL(blob)
    el("a", href=address, download=name).click()
    asyncio.get_running_loop().call_later(DOWNLOAD_GRACE, js.URL.revokeObjectURL, address)


async def _walk(folder: Js) -> list[Picked]:
    files, reader = [], folder.createReader()
    while entries := list(await _called_back(reader.readEntries)):  # at most 100 a call
        for entry in entries:
            if entry.isDirectory:
                files += await _walk(entry)
            else:
                files.append(Picked(entry.fullPath.lstrip("/"), await _called_back(entry.file)))
    return files


def _called_back(method: Js) -> Js:
    return js.Promise.new(once(method))
