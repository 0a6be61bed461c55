"""The browsers' `bookmarks` API: what Shoal calls, and what `getTree` gives."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct, json

from shoal.dialects.firefox import FIREFOX_ROOTS
from shoal.model.browser_tree import BrowserRoot, BrowserTree, node_key
from shoal.model.folders import MAIN, Entry, Folder, Root
from shoal.model.record import make_id
from shoal.model.sources import Snapshot

FOLDER_TYPES: dict[str, Root] = {"bookmarks-bar": "toolbar", "other": "main", "mobile": "mobile"}
# Before version 134 Chromium gave no types, and its roots had these ids.
NUMBERED_ROOTS: dict[str, Root] = {"1": "toolbar", "2": "main", "3": "mobile"}
GUID_ROOTS = {each.guid: each.root for each in FIREFOX_ROOTS.values()}


class ApiCall(NamedTuple):
    method: Literal["create", "move", "update", "remove"]
    arguments: list[object]


class CallResult(NamedTuple):
    key: str = ""  # of the node, unless it was removed
    error: str = ""  # why the browser refused


class Bookmarks(Protocol):
    at_once: int  # how many calls `make` may be given

    async def tree(self) -> BrowserTree: ...

    async def make(self, calls: Sequence[ApiCall]) -> list[CallResult]:
        """In order, whether or not the earlier ones succeed."""

    def take_changed(self) -> list[str]:
        """The browser's id for each change since this was last asked, whoever made it."""


class ApiNode(Struct, rename="camel"):
    id: str
    title: str = ""
    url: str | None = None
    date_added: float = 0
    type: str = ""  # only in Firefox
    folder_type: str = ""
    syncing: bool = False
    unmodifiable: str = ""
    children: "list[ApiNode] | None" = None

    @property
    def key(self) -> str:
        return node_key(self.id, int(self.date_added))


def read_tree(text: str) -> BrowserTree:
    """From JSON. A managed root is left out, and so is any that only one browser has."""
    (top,) = json.decode(text, type=list[ApiNode])
    tree = BrowserTree("firefox" if top.type else "chrome", {}, Snapshot())
    folders, entries, orders = tree.nodes.folders, tree.nodes.entries, count(1)

    def add(node: ApiNode, key: str, parent: str) -> None:
        if node.url or node.type == "separator":
            url, title = ("", "") if node.type == "separator" else (node.url or "", node.title)
            entries[key] = Entry(key, "", parent, order=next(orders), title=title, url=url)
            return
        folders[key] = Folder(key, node.title, parent, order=next(orders))
        for child in node.children or ():
            add(child, child.key, key)

    for node, root in _roots(top.children or []):
        key = f"{node.id}@{root}"  # a root's date does not last
        tree.roots[key] = BrowserRoot(root, node.syncing)
        add(node, key, MAIN)
    return tree


def digest_of(tree: BrowserTree) -> str:
    return make_id(json.encode(tree))


def _roots(tops: list[ApiNode]) -> Iterator[tuple[ApiNode, Root]]:
    by_id = GUID_ROOTS if any(node.folder_type for node in tops) else GUID_ROOTS | NUMBERED_ROOTS
    for node in tops:
        root = FOLDER_TYPES.get(node.folder_type) or by_id.get(node.id)
        if root and not node.unmodifiable:
            yield node, root
