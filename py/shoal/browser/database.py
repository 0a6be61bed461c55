"""IndexedDB, as a few stores of values by key. The page and the worker both use it."""

import asyncio
from collections.abc import Awaitable, Iterable, Mapping, Sequence
from math import inf
from time import monotonic

import js
from pyodide.ffi import JsException

from shoal.browser.ffi import Js, as_js, once, options

SHARDS = "shards"
SPARES = "spares"  # the first release kept a second copy of every shard here
BLOBS = "blobs"  # bodies and images
DEVICE = "device"  # what belongs to this browser and not to the library
STORES = [SHARDS, SPARES, BLOBS, DEVICE]
SLICE_SECONDS = 0.025  # of a gradual write, between the browser's turns

Entry = tuple[str, bytes | Js | None]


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
        await self.start_writing(store, values.items())

    def start_writing(
        self, store: str, values: Iterable[Entry], *, is_gradual: bool = False
    ) -> Awaitable[object]:
        """As `write`, but begun before this returns, since the tab may be about to close.

        A gradual one takes its values a few at a time, in later tasks. It is still one
        transaction, and comes before any that is started after it.
        """
        if self._connection is None:
            return self.write(store, dict(values))
        return _Transfer(self._begin([store], "readwrite"), store, values, is_gradual).finished()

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


class _Transfer:
    def __init__(
        self, transaction: Js, store: str, values: Iterable[Entry], is_gradual: bool
    ) -> None:
        self._transaction, self._target = transaction, transaction.objectStore(store)
        self._values, self._seconds = iter(values), SLICE_SECONDS if is_gradual else inf
        self._fault: Exception | None = None
        self._outcome = _outcome(transaction, "complete", "abort")
        if is_gradual:
            self._go_on_after(self._target.count(""))
        else:
            self._put_some()

    async def finished(self) -> None:
        try:
            await self._outcome
        except StorageError:
            if self._fault:
                raise StorageError(self._fault) from self._fault
            raise

    def _go_on_after(self, request: Js) -> None:
        """A transaction takes more requests only from the listener of an earlier one."""
        request.onsuccess = once(lambda _: self._put_some())

    def _put_some(self) -> None:
        target, end = self._target, monotonic() + self._seconds
        try:
            for key, value in self._values:
                request = target.delete(key) if value is None else target.put(as_js(value), key)
                if monotonic() > end:
                    self._go_on_after(request)
                    return
            self._transaction.commit()
        except Exception as fault:  # left alone, the transaction would commit the part that it has
            self._fault = fault
            self._transaction.abort()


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
