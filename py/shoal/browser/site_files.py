"""How the worker loads the site's own data files and wheels."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import js
import pyodide_js
from pyodide.ffi import JsException

from shoal.browser.ffi import Js, as_js, bytes_of, options
from shoal.model.errors import RefusalError

NOT_LOADED = "A part of Shoal could not be loaded. Check the connection, then reload the page."
# A first import of bookmarks needs these, and should not wait for micropip as well.
WITHOUT_MICROPIP = {"python-dateutil", "snowballstemmer"}


async def fetch_data(folder: str, name: str) -> bytes:
    """A file is kept for use offline here, since a first visit's worker has no service worker.

    static/service-worker.js takes it from this cache, and fetches it again for a new version.
    """
    address = folder + name
    try:
        if kept := await _kept(address):
            return await bytes_of(kept)
        response = await js.fetch(address)
        if not response.ok:
            raise RefusalError(NOT_LOADED)
        content = await bytes_of(response.clone())
    except JsException as error:
        raise RefusalError(NOT_LOADED) from error
    _keeping.append(asyncio.ensure_future(_keep(folder, address, response)))
    return content


async def install_packages(names: Sequence[str]) -> None:
    """From the wheels that the build lists in pyodide-lock.json, which micropip reads too."""
    if missing := _missing(names):
        if WITHOUT_MICROPIP.issuperset(missing):
            await _load(missing)
        else:
            await _load(["micropip"])
            await _install(missing)
        if _missing(missing):
            raise RefusalError(NOT_LOADED)


def _missing(names: Sequence[str]) -> list[str]:
    return [name for name in names if not hasattr(pyodide_js.loadedPackages, name)]


async def _load(names: list[str]) -> None:
    await pyodide_js.loadPackage(as_js(names), options(messageCallback=js.Boolean))


async def _install(names: list[str]) -> None:
    try:
        import micropip  # type: ignore[import-not-found]

        # The site stands in for the package index, so that no name can reach another origin.
        await micropip.install(names, index_urls=[pyodide_js.lockfileBaseUrl])
    except (ImportError, ValueError, OSError, JsException) as error:
        raise RefusalError(NOT_LOADED) from error


async def _kept(address: str) -> Js:
    with suppress(JsException, AttributeError):  # some private windows have no caches
        return await js.caches.match(address)


async def _keep(folder: str, address: str, response: Js) -> None:
    with suppress(JsException, AttributeError):
        cache = await js.caches.open(f"shoal:{js.URL.new('..', folder).pathname}:used")
        await cache.put(address, response)


_keeping: list[asyncio.Future[None]] = []  # asyncio itself keeps only weak references
