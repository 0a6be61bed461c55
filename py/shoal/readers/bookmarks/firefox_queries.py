"""The saved searches in a backup from before Firefox 62, which name folders and tags by number.

The numbers hold only inside that file, so they are spelt out as it is read.
"""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from shoal.dialects.firefox import FIREFOX_ROOTS, NUMBERED_FOLDER, QUERY

Node = dict[str, Any]


def update_queries(places: Node) -> None:
    nodes = list(_below(places))
    by_number = {str(node.get("id")): node for node in nodes if "uri" not in node}
    tag_roots = (node for node in nodes if node.get("root") == "tagsFolder")
    tags = {str(tag.get("id")) for root in tag_roots for tag in root.get("children") or ()}
    for node in nodes:
        if not str(node.get("uri")).startswith(QUERY):
            continue
        numbers = NUMBERED_FOLDER.findall(node["uri"])
        if len(numbers) == 1 and numbers[0] in tags:
            node["uri"] = f"{QUERY}tag={quote(by_number[numbers[0]].get('title') or '', safe='')}"
        else:
            node["uri"] = NUMBERED_FOLDER.sub(
                lambda term: _by_guid(by_number.get(term[1], {})) or term[0], node["uri"]
            )


def _by_guid(folder: Node) -> str:
    known = FIREFOX_ROOTS.get(folder.get("root", ""))
    guid = known.guid if known else folder.get("guid")
    return f"parent={guid}" if guid else ""


def _below(parent: Node) -> Iterator[Node]:
    pending = [parent]
    for node in pending:
        yield node
        pending += node.get("children") or ()
