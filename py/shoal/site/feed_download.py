"""Fetching one feed on the person's machine, where no origin rules apply."""

import zlib
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from time import monotonic
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from shoal.model.errors import RefusalError
from shoal.protocol.network import (
    MAX_ANSWER_BYTES,
    TOO_LARGE,
    UNREACHABLE,
    explain_status,
    too_slow,
)

HEADERS = {
    "User-Agent": "Shoal (feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8",
    "Accept-Encoding": "gzip",
}


@dataclass(frozen=True)
class Download:
    url: str  # after any redirects
    data: bytes
    etag: str
    modified: str


def download(url: str, etag: str, modified: str, seconds: float) -> Download | None:
    """None if the feed has not changed since it gave these validators."""
    conditions = {"If-None-Match": etag, "If-Modified-Since": modified}
    headers = HEADERS | {name: value for name, value in conditions.items() if value}
    deadline = monotonic() + seconds
    try:
        request = Request(quote(url, safe="%/:?#[]@!$&'()*+,;=~"), headers=headers)
        with urlopen(request, timeout=seconds) as response:
            data = _read(response, deadline)
            validators = (response.headers.get(name, "") for name in ("ETag", "Last-Modified"))
            return Download(response.url, data, *validators)
    except HTTPError as error:
        error.close()
        if error.code == HTTPStatus.NOT_MODIFIED:
            return None
        raise RefusalError(explain_status(error.code)) from error
    except (OSError, HTTPException, ValueError, zlib.error) as error:
        cause = getattr(error, "reason", error)
        if isinstance(cause, TimeoutError):
            raise RefusalError(too_slow(seconds)) from error
        raise RefusalError(f"{UNREACHABLE} ({cause})") from error


def _read(response: HTTPResponse, deadline: float) -> bytes:
    """In pieces, since a socket's timeout does not stop a server that trickles."""
    data = bytearray()
    while len(data) <= MAX_ANSWER_BYTES and (piece := response.read1(2**16)):
        if monotonic() > deadline:
            raise TimeoutError
        data += piece
    if len(data) <= MAX_ANSWER_BYTES and response.headers.get("Content-Encoding") == "gzip":
        data = bytearray(zlib.decompressobj(wbits=31).decompress(data, MAX_ANSWER_BYTES + 1))
    if len(data) > MAX_ANSWER_BYTES:
        raise RefusalError(TOO_LARGE)
    return bytes(data)
