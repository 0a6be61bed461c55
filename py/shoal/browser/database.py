"""IndexedDB, as a few stores of values by key. The page and the worker both use it."""

import asyncio
from collections.abc import Awaitable, Iterable, Mapping, Sequence

import js
from pyodide.ffi import JsException

from shoal.browser.ffi import Js, as_js, once, options

SHARDS = "shards"
SPARES = "spares"  # the first release kept a second copy of every shard here
BLOBS = "blobs"  # bodies and images
DEVICE = "device"  # what belongs to this browser and not to the library
STORES = [SHARDS, SPARES, BLOBS, DEVICE]


class StorageError(Exception):
    def __init__(self, error: Js) -> None:
        is_full = getattr(error, "name", "") == "QuotaExceededError"
        cause = getattr(error, "message", "") or "the browser gave no reason"
        super().__init__("the browser's storage is full" if is_full else cause.rstrip("."))


class Database:
    def __init__(self, name: str) -> None:
        self.name = name
        self._connection: Js = None

    async def connect(self) -> None:
        if self._connection is None:
            try:
                request = js.indexedDB.open(self.name, 1)
            except JsException as error:
                raise StorageError(error) from error
            request.onupgradeneeded = once(lambda _: _create_stores(request.result))
            connection = self._connection = await _outcome(request, "success", "error")
            connection.onclose = connection.onversionchange = once(lambda _: self.close())

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    async def keys(self, store: str) -> list[str]:
        (keys,) = await self._read(store, [("getAllKeys", ())])
        return list(keys)

    async def entries(self, store: str) -> dict[str, Js]:
        keys, values = await self._read(store, [("getAllKeys", ()), ("getAll", ())])
        return dict(zip(keys, values, strict=True))

    async def get(self, store: str, keys: Sequence[str]) -> dict[str, Js]:
        values = await self._read(store, [("get", (key,)) for key in keys])
        return {key: value for key, value in zip(keys, values, strict=True) if value is not None}

    async def write(self, store: str, values: Mapping[str, bytes | Js | None]) -> None:
        """Put the values in the store, in one transaction. None deletes a key."""
        await self.connect()
        await self.start_writing(store, values)

    def start_writing(
        self, store: str, values: Mapping[str, bytes | Js | None]
    ) -> Awaitable[object]:
        """As `write`, but begun before this returns, since the tab may be about to close."""
        if self._connection is None:
            return self.write(store, values)
        transaction = self._begin([store], "readwrite")
        try:
            target = transaction.objectStore(store)
            for key, value in values.items():
                target.delete(key) if value is None else target.put(as_js(value), key)
            transaction.commit()
        except JsException as error:
            transaction.abort()
            raise StorageError(error) from error
        return _outcome(transaction, "complete", "abort")

    async def erase(self) -> None:
        await self.connect()
        transaction = self._begin(STORES, "readwrite")
        for store in STORES:
            transaction.objectStore(store).clear()
        await _outcome(transaction, "complete", "abort")

    async def _read(self, store: str, asks: Iterable[tuple[str, tuple[str, ...]]]) -> list[Js]:
        await self.connect()
        transaction = self._begin([store], "readonly")
        source = transaction.objectStore(store)
        requests = [getattr(source, method)(*arguments) for method, arguments in asks]
        await _outcome(transaction, "complete", "abort")
        return [request.result for request in requests]

    def _begin(self, stores: Sequence[str], mode: str) -> Js:
        try:
            return self._connection.transaction(as_js(stores), mode, options(durability="strict"))
        except JsException as error:
            raise StorageError(error) from error


def _create_stores(connection: Js) -> None:
    for store in STORES:
        connection.createObjectStore(store)


def _outcome(pending: Js, success: str, failure: str) -> Awaitable[Js]:
    """Of a request or a transaction. It listens at once, so it may be awaited later."""
    ended: asyncio.Future[str] = asyncio.get_running_loop().create_future()
    listener = once(lambda event: ended.set_result(event.type))
    pending.addEventListener(success, listener)
    pending.addEventListener(failure, listener)

    async def wait() -> Js:
        if await asyncio.shield(ended) == failure:
            raise StorageError(pending.error)
        return getattr(pending, "result", None)

    return wait()
