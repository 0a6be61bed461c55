"""What the browser lets an extension's page do, apart from changing bookmarks."""

from collections.abc import Callable

import js
from pyodide.ffi import JsException, create_proxy

from shoal.browser.ffi import Js, as_js, bytes_of, options

API: Js = getattr(js, "browser", None) or getattr(js, "chrome", None)  # only in the extension
ICON_SIZE = 32


def listen(event: Js, listener: Callable[..., object], *settings: object) -> None:
    event.addListener(as_listener(listener), *map(as_js, settings))


def as_listener(listener: Callable[..., object]) -> Js:
    def heard(*arguments: Js) -> None:
        listener(*arguments)  # what it returns must not cross over

    # Firefox calls only a true function, which a proxy of Python's is not.
    return js.Function.prototype.call.bind(create_proxy(heard), None)


async def saved_pages() -> dict[str, str]:
    """What Save this page has left for Shoal, as JSON by its key."""
    stored = await API.storage.local.get()
    return {key: js.JSON.stringify(page) for key, page in js.Object.entries(stored)}


async def forget_saved_page(key: str) -> None:
    await API.storage.local.remove(key)


def has_icons() -> bool:
    return "favicon" in API.runtime.getManifest().permissions


async def icon_for(url: str) -> bytes:
    """A PNG from Chromium's own store, with no request to the site. It has one for any address."""
    query = js.URLSearchParams.new(options(pageUrl=url, size=ICON_SIZE))
    try:
        return await bytes_of(await js.fetch(f"/_favicon/?{query.toString()}"))
    except JsException:
        return b""
