"""The browser's own bookmarks."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter

import js
from msgspec import Struct, json

from shoal.browser.extension import API, listen
from shoal.browser.ffi import Js
from shoal.live.api import ApiCall, ApiNode, CallResult, read_tree
from shoal.model.browser_tree import BrowserTree

EVENTS = "onCreated", "onRemoved", "onChanged", "onMoved", "onChildrenReordered"
# Chromium makes calls in the order that they come, and so many take it some milliseconds.
# Firefox starts each at once, and would count places in a folder that another is changing.
CHROMIUMS_BATCH = 50


class _Settled(Struct):
    status: str
    value: ApiNode | None = None


class BrowserBookmarks:
    def __init__(self, on_change: Callable[[], object]) -> None:
        self.at_once = 1 if js.location.protocol == "moz-extension:" else CHROMIUMS_BATCH
        self._api, self._on_change = API.bookmarks, on_change
        self._changed: list[str] = []
        for name in EVENTS:
            if event := getattr(self._api, name, None):  # Firefox has no onChildrenReordered
                listen(event, self._note)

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
        changed, self._changed = self._changed, []
        return changed

    def _note(self, node: str, _: Js) -> None:
        self._changed.append(node)
        self._on_change()
