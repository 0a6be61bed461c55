"""The browser's own bookmarks."""

from collections.abc import Callable

import js
from pyodide.ffi import JsException

from shoal.browser.extension import API, listen
from shoal.browser.ffi import Js, as_js
from shoal.live.api import CallError, Details, read_tree
from shoal.model.browser_tree import BrowserTree, node_key

EVENTS = "onCreated", "onRemoved", "onChanged", "onMoved", "onChildrenReordered"


class BrowserBookmarks:
    def __init__(self, on_change: Callable[[], object]) -> None:
        self._api, self._on_change = API.bookmarks, on_change
        self._changed: list[str] = []
        for name in EVENTS:
            if event := getattr(self._api, name, None):  # Firefox has no onChildrenReordered
                listen(event, self._note)

    async def tree(self) -> BrowserTree:
        return read_tree(js.JSON.stringify(await self._api.getTree()))

    async def create(self, details: Details) -> str:
        node = await _called(self._api.create, as_js(details))
        return node_key(node.id, int(node.dateAdded))

    async def move(self, node: str, destination: Details) -> None:
        await _called(self._api.move, node, as_js(destination))

    async def update(self, node: str, changes: Details) -> None:
        await _called(self._api.update, node, as_js(changes))

    async def remove(self, node: str) -> None:
        await _called(self._api.remove, node)

    def take_changed(self) -> list[str]:
        changed, self._changed = self._changed, []
        return changed

    def _note(self, node: str, _: Js) -> None:
        self._changed.append(node)
        self._on_change()


async def _called(method: Js, *arguments: object) -> Js:
    try:
        return await method(*arguments)
    except JsException as error:
        raise CallError(error.message) from error
