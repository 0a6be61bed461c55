"""The worker's requests to other sites, and the page's way to stop them."""

import asyncio
import re
from contextvars import ContextVar

import js
from pyodide.ffi import JsException

from shoal.browser.ffi import Js, as_js, once, options
from shoal.model.errors import RefusalError
from shoal.protocol import network
from shoal.protocol.network import Answer, BlockedError, StoppedError

# A secure page may not fetch over plain HTTP, but for its own machine. Most sites serve both.
INSECURE = re.compile(r"^http://(?!(?:localhost|127\.0\.0\.1)(?:[:/]|$))", re.IGNORECASE)

_stop: ContextVar[Js] = ContextVar("stop")  # the running job's AbortSignal


def stop_fetching(site: str) -> None:
    """From the page, with the address of the site's data, which both sides know.

    Unlike Cancel, it lets the job finish with what it has."""
    channel = js.BroadcastChannel.new(f"stop {site}")
    channel.postMessage(True)
    channel.close()


class BrowserNetwork:
    _stopper: Js = None

    def begin_job(self, site: str) -> None:
        if self._stopper is None or self._stopper.signal.aborted:
            self._stopper = js.AbortController.new()
            self._stops = js.BroadcastChannel.new(f"stop {site}")
            self._stops.onmessage = once(self._on_stop)
        _stop.set(self._stopper.signal)

    def _on_stop(self, _: Js) -> None:
        self._stopper.abort()
        self._stops.close()

    async def fetch(self, url: str, follow_redirects: bool = True) -> Answer:
        if js.location.origin.startswith("https:"):
            url = INSECURE.sub("https://", url)
        timeout = js.AbortSignal.timeout(network.TIMEOUT_SECONDS * 1000)
        signal = js.AbortSignal.any(as_js([_stop.get(), timeout]))
        try:
            response = await _request(
                url, signal, redirect="follow" if follow_redirects else "manual"
            )
            if response.type == "opaqueredirect":
                raise RefusalError(network.REDIRECTS)
            wait = response.headers.get("Retry-After") or ""
            return Answer(response.url or url, response.status, await _content(response), wait)
        except JsException as error:
            cause = await _diagnose(url, signal) if follow_redirects else network.UNREADABLE
            if _stop.get().aborted:
                raise StoppedError from error
            if timeout.aborted:
                raise RefusalError(network.too_slow(network.TIMEOUT_SECONDS)) from error
            raise BlockedError(cause) from error

    async def wait(self, seconds: float) -> None:
        over = js.AbortSignal.any(as_js([_stop.get(), js.AbortSignal.timeout(int(seconds * 1000))]))
        if not over.aborted:
            ended = asyncio.Event()
            over.onabort = once(lambda _: ended.set())
            await ended.wait()
        if _stop.get().aborted:
            raise StoppedError


def _request(url: str, signal: Js, **settings: str) -> Js:
    """With "no-cache" the browser asks whether its copy is current, and needs no preflight."""
    private = {"credentials": "omit", "referrerPolicy": "no-referrer", "cache": "no-cache"}
    return js.fetch(url, options(signal=signal, **private, **settings))


async def _content(response: Js) -> bytes:
    content = bytearray()
    reader = response.body and response.body.getReader()
    while reader and not (piece := await reader.read()).done:
        content += piece.value.to_bytes()
        if len(content) > network.MAX_ANSWER_BYTES:
            await reader.cancel()
            raise RefusalError(network.TOO_LARGE)
    return bytes(content)


async def _diagnose(url: str, signal: Js) -> str:
    """A browser does not say why a fetch failed, but it lets a page ask without reading."""
    try:
        await _request(url, signal, method="HEAD", mode="no-cors")
    except JsException:
        return network.UNREACHABLE
    return network.REFUSES_OTHER_SITES
