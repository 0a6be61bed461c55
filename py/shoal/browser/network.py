"""The worker's requests to other sites, and the page's way to stop them."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property

import js
from pyodide.ffi import JsException, create_proxy

from shoal.browser.ffi import Js, as_js, once, options
from shoal.browser.site_access import Fate, Fates
from shoal.model.errors import RefusalError
from shoal.protocol import network
from shoal.protocol.network import (
    Answer,
    BlockedError,
    Content,
    NoSuchNameError,
    Progress,
    StoppedError,
)

# A secure page may not fetch over plain HTTP, but for its own machine. Most sites serve both.
INSECURE = re.compile(r"^http://(?!(?:localhost|127\.0\.0\.1)(?:[:/]|$))", re.IGNORECASE)
HEADERS = ("Retry-After", "Content-Type")
NEWS_PATIENCE = 10  # seconds for the page, which may be busy, to tell what became of a request

_stop: ContextVar[Js] = ContextVar("stop")  # the running job's AbortSignal


class FetchChannel:
    """The page's end of one fetch: progress comes in, and Stop goes out."""

    def __init__(self, on_progress: Progress) -> None:
        self.name = f"shoal-fetch-{js.crypto.randomUUID()}"
        self._is_stopped = False
        self._on_progress = on_progress
        self._channel = js.BroadcastChannel.new(self.name)
        self._channel.onmessage = self._listener = create_proxy(self._on_message)

    def stop(self) -> None:
        self._is_stopped = True
        self._channel.postMessage(True)

    def close(self) -> None:
        self._channel.close()
        self._listener.destroy()

    def _on_message(self, event: Js) -> None:
        if self._is_stopped:  # the worker was not listening yet
            self.stop()
        else:
            self._on_progress(*event.data)


class BrowserNetwork:
    @contextmanager
    def fetching(self, channel: str) -> Iterator[Progress]:
        page, stopper = js.BroadcastChannel.new(channel), js.AbortController.new()
        page.onmessage = listener = create_proxy(lambda _: stopper.abort())
        _stop.set(stopper.signal)
        try:
            yield lambda label, fraction: page.postMessage(as_js([label, float(fraction)]))
        finally:
            page.close()
            listener.destroy()

    async def fetch(
        self, url: str, follow_redirects: bool = True, only_head: bool = False
    ) -> Answer:
        if js.location.origin.startswith("https:"):
            url = INSECURE.sub("https://", url)
        limit = _Limit()
        try:
            response = await _request(
                url, limit.signal, redirect="follow" if follow_redirects else "manual"
            )
            if response.type == "opaqueredirect":
                raise BlockedError(network.REDIRECTS)
            return await _answer(url, response, only_head)
        except JsException as error:
            cause = await _diagnose(url, limit.signal) if follow_redirects else network.UNREADABLE
            limit.check()
            raise BlockedError(cause) from error

    async def fetch_once(self, url: str, only_head: bool = False) -> Answer:
        limit = _Limit()
        with self._fates.of(url) as told:
            try:
                response = await _request(url, limit.signal, redirect="manual")
                if response.type != "opaqueredirect":
                    return await _answer(url, response, only_head)
            except JsException:
                limit.check()
            await asyncio.wait([told], timeout=NEWS_PATIENCE)
            fate = told.result() if told.done() else Fate()
        if fate.is_unresolved:
            raise NoSuchNameError(network.NO_SUCH_NAME)
        if not (fate.location and js.URL.canParse(fate.location, url)):
            raise RefusalError(network.UNREACHABLE)
        return Answer(url, fate.status, b"", location=js.URL.new(fate.location, url).href)

    @cached_property
    def _fates(self) -> Fates:
        return Fates()

    async def wait(self, seconds: float) -> None:
        over = js.AbortSignal.any(as_js([_stop.get(), js.AbortSignal.timeout(int(seconds * 1000))]))
        if not over.aborted:
            ended = asyncio.Event()
            over.onabort = once(lambda _: ended.set())
            await ended.wait()
        if _stop.get().aborted:
            raise StoppedError


class _Limit:
    """Ends a request on Stop, or when it has taken too long."""

    def __init__(self) -> None:
        self._timeout = js.AbortSignal.timeout(network.TIMEOUT_SECONDS * 1000)
        self.signal = js.AbortSignal.any(as_js([_stop.get(), self._timeout]))

    def check(self) -> None:
        if _stop.get().aborted:
            raise StoppedError
        if self._timeout.aborted:
            raise RefusalError(network.too_slow(network.TIMEOUT_SECONDS))


async def _answer(url: str, response: Js, only_head: bool) -> Answer:
    wait, kind = (response.headers.get(name) or "" for name in HEADERS)
    data = await _read(response, Content(response.status, kind, only_head))
    return Answer(response.url or url, response.status, data, wait, kind)


def _request(url: str, signal: Js, **settings: str) -> Js:
    """With "no-cache" the browser asks whether its copy is current, and needs no preflight."""
    private = {"credentials": "omit", "referrerPolicy": "no-referrer", "cache": "no-cache"}
    return js.fetch(url, options(signal=signal, **private, **settings))


async def _read(response: Js, content: Content) -> bytes:
    if reader := response.body and response.body.getReader():
        try:
            while not content.is_enough and not (piece := await reader.read()).done:
                content.add(piece.value.to_bytes())
        finally:
            await reader.cancel()
    return bytes(content.data)


async def _diagnose(url: str, signal: Js) -> str:
    """A browser does not say why a fetch failed, but it lets a page ask without reading."""
    try:
        await _request(url, signal, method="HEAD", mode="no-cors")
    except JsException:
        return network.UNREACHABLE
    return network.REFUSES_OTHER_SITES
