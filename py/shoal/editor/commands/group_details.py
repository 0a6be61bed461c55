"""What the person says about a group: a note, its place, and whether pictures show it.

Each makes the group the person's, so that Re-cluster keeps it.
"""

from msgspec.structs import replace

from shoal.model.folders import ROOTS, Folder, Node
from shoal.model.library import Changes, Library
from shoal.tree.snapshots import in_order


def write_note(library: Library, group_id: str, note: str) -> Changes:
    if not (group := library.groups.get(group_id)) or group.note == note.strip():
        return Changes()
    return Changes(folders={group_id: replace(group, note=note.strip(), by_person=True)})


def leave_out(library: Library, group_id: str, is_left_out: bool) -> Changes:
    if not (group := library.groups.get(group_id)):
        return Changes()
    return Changes(folders={group_id: replace(group, is_left_out=is_left_out, by_person=True)})


def neighbour(library: Library, group_id: str, step: int) -> Folder | None:
    """The group before it (-1) or after it (1) in the same folder."""
    if group_id in ROOTS or not (group := library.groups.get(group_id)):
        return None
    beside = (f for f in library.groups.values() if f.parent == group.parent and f.id not in ROOTS)
    siblings = in_order(library, beside)
    place = siblings.index(group) + step
    return library.groups[siblings[place].id] if 0 <= place < len(siblings) else None


def shift(library: Library, group_id: str, step: int) -> Changes:
    """Change places with that neighbour. Links and separators between them stay where they are."""
    if not (other := neighbour(library, group_id, step)):
        return Changes()
    nodes: list[Node] = [*library.folders.values(), *library.entries.values()]
    siblings = (node for node in nodes if node.parent == other.parent != node.id)
    ordered = [n for n in in_order(library, siblings) if n.order or isinstance(n, Folder)]
    first, second = ordered.index(library.groups[group_id]), ordered.index(other)
    orders = [node.order for node in ordered]
    for place, order in enumerate(orders):
        orders[place] = max(order, orders[place - 1] + 1 if place else 1)
    ordered[first], ordered[second] = ordered[second], ordered[first]
    changes = Changes()
    for node, order in zip(ordered, orders, strict=True):
        if isinstance(node, Folder):
            shifted = replace(node, order=order, by_person=node.by_person or node.id == group_id)
            if shifted != node:
                changes.folders[node.id] = shifted
        elif order != node.order:
            changes.entries[node.id] = replace(node, order=order)
    return changes
