"""A browser's own bookmarks, as the extension sees them.

A node's *key* is the browser's id with the node's date, since Chrome may number its nodes anew.
"""

from functools import cached_property

from msgspec import Struct

from shoal.language.wording import REMOVED_NAME
from shoal.model.folders import Folder, Root, lineage
from shoal.model.record import Record
from shoal.model.sources import Browser, Snapshot


def node_key(browser_id: str, created: int) -> str:
    return f"{browser_id}@{created}"


def browser_id(key: str) -> str:
    return key.partition("@")[0]


def created_at(key: str) -> int:
    """Not of a root."""
    return int(key.partition("@")[2])


class BrowserRoot(Record, frozen=True):
    root: Root
    is_account: bool = False  # Chrome may have each root twice: the device's and the account's


class BrowserTree(Struct, dict=True):
    """Under the nodes' keys, with each of the browser's roots as a folder in MAIN."""

    browser: Browser
    roots: dict[str, BrowserRoot]
    nodes: Snapshot

    @cached_property
    def removed(self) -> set[str]:
        """Each folder of what Shoal removed, and all that is in it."""
        nodes = self.nodes
        bins = [key for key, folder in nodes.folders.items() if is_bin(folder)]
        return {*bins, *(node.id for key in bins for node in nodes.below(key))}

    def is_account(self, folder_key: str) -> bool:
        return self.roots[lineage(self.nodes.folders, folder_key)[1]].is_account

    def with_nodes(self, nodes: Snapshot) -> "BrowserTree":
        return BrowserTree(self.browser, self.roots, nodes)


def is_bin(folder: Folder) -> bool:
    return folder.name == REMOVED_NAME
