"""The browser's own bookmarks."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter

import js
from msgspec import Struct, json

from shoal.browser.extension import API, as_listener
from shoal.browser.ffi import Js
from shoal.live.api import ApiCall, ApiNode, CallResult, read_tree
from shoal.model.browser_tree import BrowserTree

EVENTS = "onCreated", "onRemoved", "onChanged", "onMoved", "onChildrenReordered"
LULL = 1.0  # seconds without a change, since a sync or the star's dialog makes several
# Chromium makes calls in the order that they come, and so many take it some milliseconds.
# Firefox starts each at once, and would count places in a folder that another is changing.
CHROMIUMS_BATCH = 50


class _Settled(Struct):
    status: str
    value: ApiNode | None = None


class BrowserBookmarks:
    def __init__(self, on_change: Callable[[], object]) -> None:
        """`on_change` is called after a lull, if there are changes that nobody has taken."""
        self.at_once = 1 if js.location.protocol == "moz-extension:" else CHROMIUMS_BATCH
        self._api, self._on_change = API.bookmarks, on_change
        # Firefox has no onChildrenReordered.
        self._events = [event for name in EVENTS if (event := getattr(self._api, name, None))]
        # Each change adds its node's id and its details. Python hears only the first of many.
        self._told = js.Array.new()
        self._waker = as_listener(self._wake)
        for event in self._events:
            event.addListener(self._told.push.bind(self._told))
            event.addListener(self._waker)

    async def tree(self) -> BrowserTree:
        return read_tree(js.JSON.stringify(await self._api.getTree()))

    async def make(self, calls: Sequence[ApiCall]) -> list[CallResult]:
        # In bulk and through JSON, since each value that crosses costs as much as a call.
        started = js.Array.new()
        for name, alike in groupby(calls, attrgetter("method")):
            method = getattr(self._api, name)
            arguments = js.JSON.parse(json.encode([call.arguments for call in alike]).decode())
            started = started.concat(arguments.map(method.apply.bind(method, self._api)))
        ended = await js.Promise.allSettled(started)
        outcomes = json.decode(js.JSON.stringify(ended), type=list[_Settled])
        return [
            CallResult(error=ended[place].reason.message)
            if each.status == "rejected"
            else CallResult(each.value.key if each.value else "")
            for place, each in enumerate(outcomes)
        ]

    def take_changed(self) -> list[str]:
        ids: list[str] = json.decode(js.JSON.stringify(self._told.splice(0)))[::2]
        return ids

    def _wake(self, *_: Js) -> None:
        for event in self._events:
            event.removeListener(self._waker)
        self._wait_for_lull(-1)

    def _wait_for_lull(self, told: int) -> None:
        if self._told.length != told:
            asyncio.get_running_loop().call_later(LULL, self._wait_for_lull, self._told.length)
            return
        for event in self._events:
            event.addListener(self._waker)
        if told:
            self._on_change()
