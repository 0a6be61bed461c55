"""The browser's own bookmarks, which the extension reads with no file."""

from msgspec.structs import replace

from shoal.model.browser_tree import BrowserTree, browser_id, created_at
from shoal.model.folders import Entry, Folder, Node
from shoal.readers.bookmarks.nodes import FolderNode, LinkNode, Separator, read_nodes
from shoal.readers.reading import Reading


def read(live: BrowserTree) -> tuple[Reading, dict[str, str]]:
    """With the browser's key for each id of the reading's tree, but for the roots."""

    def as_node(node: Node) -> FolderNode | LinkNode | Separator:
        if isinstance(node, Entry):
            if node.is_separator:
                return Separator(node.id)
            return LinkNode(node.url, node.title or "", created_at(node.id), guid=node.id)
        inside = (each for each in live.nodes.children[node.id] if each.id not in live.removed)
        folder = FolderNode(node.name, children=[*map(as_node, inside)])
        if node.id in live.roots:
            folder.root = live.roots[node.id].root
        else:
            folder.created, folder.guid = created_at(node.id), node.id
        return folder

    roots = (as_node(live.nodes.folders[key]) for key in live.roots)
    reading = read_nodes(FolderNode(children=[*roots]), live.browser)
    tree = reading.tree
    tree.is_live = True
    nodes: list[Folder | Entry] = [*tree.folders.values(), *tree.entries]
    keys = {node.id: node.guid for node in nodes if node.guid}

    def guid(key: str) -> str:
        return browser_id(key) if live.browser == "firefox" else ""  # Chrome's ids are no GUIDs

    tree.folders = {key: replace(each, guid=guid(each.guid)) for key, each in tree.folders.items()}
    tree.entries = [replace(each, guid=guid(each.guid)) for each in tree.entries]
    return reading, keys
