"""The extension's leave to read other sites, and what it then learns of its own requests.

`fetch` tells neither where a redirect leads nor why it failed. `webRequest` does, but only to the
page, which passes it on to the worker.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import js
from pyodide.ffi import JsException, create_proxy

from shoal.browser.extension import API, listen
from shoal.browser.ffi import Js, as_js
from shoal.browser.launcher import IN_EXTENSION
from shoal.protocol.network import REDIRECT_STATUSES

CHANNEL = "shoal-requests"
SITES = ["http://*/*", "https://*/*"]
ACCESS = {"origins": SITES}
UNRESOLVED = "net::ERR_NAME_NOT_RESOLVED", "NS_ERROR_UNKNOWN_HOST"
FOR_NOW = 307  # as which a browser's own step from http to https counts


async def has_site_access() -> bool:
    return IN_EXTENSION and bool(await API.permissions.contains(as_js(ACCESS)))


class SiteAccess:
    """The page's end."""

    def __init__(self) -> None:
        self._channel = js.BroadcastChannel.new(CHANNEL)
        self._is_watching = False

    def ask(self) -> Awaitable[bool]:
        """Call it while a click or a key is being handled, or the browser will not ask."""
        return asyncio.ensure_future(
            self._granted(API.permissions.request(as_js(ACCESS)) if IN_EXTENSION else None)
        )

    async def _granted(self, question: Js) -> bool:
        if question is not None:
            with suppress(JsException):
                await question
        if not await has_site_access():
            return False
        if not self._is_watching:
            await self._watch()
        return True

    async def _watch(self) -> None:
        self._is_watching, requests = True, API.webRequest
        ours = {"urls": SITES, "tabId": (await API.tabs.getCurrent()).id}
        listen(requests.onHeadersReceived, self._on_headers, ours, ["responseHeaders"])
        listen(requests.onBeforeRedirect, self._on_redirect, ours)
        listen(requests.onErrorOccurred, self._on_error, ours)
        await API.tabs.getCurrent()  # by whose answer the browser has taken the listeners

    def _on_headers(self, request: Js) -> None:
        """Firefox tells of no redirect that is not followed."""
        for header in request.responseHeaders if request.statusCode in REDIRECT_STATUSES else ():
            if header.name.lower() == "location" and hasattr(header, "value"):
                self._tell(request.url, request.statusCode, header.value)

    def _on_redirect(self, request: Js) -> None:
        status = getattr(request, "statusCode", 0)
        self._tell(
            request.url, status if status in REDIRECT_STATUSES else FOR_NOW, request.redirectUrl
        )

    def _on_error(self, request: Js) -> None:
        self._tell(request.url, 0, "", request.error in UNRESOLVED)

    def _tell(self, url: str, status: int, location: str, is_unresolved: bool = False) -> None:
        self._channel.postMessage(as_js([url, status, location, is_unresolved]))


class Fate(NamedTuple):
    """Of a request that was redirected or that failed."""

    status: int = 0
    location: str = ""
    is_unresolved: bool = False


class Fates:
    """The worker's end."""

    def __init__(self) -> None:
        self._waiting: defaultdict[str, list[asyncio.Future[Fate]]] = defaultdict(list)
        self._channel = js.BroadcastChannel.new(CHANNEL)
        self._channel.onmessage = create_proxy(lambda event: self._on_told(*event.data))

    @contextmanager
    def of(self, url: str) -> Iterator["asyncio.Future[Fate]"]:
        """Enter it before the request is made."""
        fate: asyncio.Future[Fate] = asyncio.get_running_loop().create_future()
        self._waiting[key := _as_sent(url)].append(fate)
        try:
            yield fate
        finally:
            self._waiting[key].remove(fate)
            if not self._waiting[key]:
                del self._waiting[key]

    def _on_told(self, url: str, status: int, location: str, is_unresolved: bool) -> None:
        for fate in self._waiting.get(_as_sent(url), ()):
            if not fate.done():
                fate.set_result(Fate(status, location, is_unresolved))


def _as_sent(url: str) -> str:
    return str(js.URL.new(url).href if js.URL.canParse(url) else url).partition("#")[0]
