"""Web Locks: one writing tab, and a way to notice that the worker has died."""

import asyncio
from collections.abc import Callable

import js
from pyodide.ffi import JsException

from shoal.browser.ffi import Js, once, options


async def hold(name: str, on_lost: Callable[[], object] = lambda: None, **how: object) -> bool:
    """Take a lock for as long as this page or worker lives. False if the wait was given up."""
    granted: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    def keep(_: Js) -> Js:
        granted.set_result(True)
        return js.Promise.withResolvers().promise

    async def watch() -> None:
        try:
            await js.navigator.locks.request(name, options(**how), once(keep))
        except JsException:
            on_lost() if granted.done() else granted.set_result(False)

    _watchers.append(asyncio.ensure_future(watch()))
    return await granted


async def hold_within(name: str, seconds: float, on_lost: Callable[[], object]) -> bool:
    return await hold(name, on_lost, signal=js.AbortSignal.timeout(int(seconds * 1000)))


async def is_taken(name: str) -> bool:
    return any(lock.name == name for lock in (await js.navigator.locks.query()).held)


def when_free(name: str, callback: Callable[[], object]) -> None:
    js.navigator.locks.request(name, once(lambda _: callback()))


_watchers: list[asyncio.Future[None]] = []  # asyncio itself keeps only weak references
