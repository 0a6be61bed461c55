"""What the person says about a group: a note, its place, and whether pictures show it.

Each makes the group the person's, so that Re-cluster keeps it.
"""

from msgspec.structs import replace

from shoal.model.library import Changes, Library
from shoal.model.tree import Tree


def write_note(library: Library, group_id: str, note: str) -> Changes:
    if not (group := library.groups.get(group_id)) or group.note == note.strip():
        return Changes()
    return Changes(groups={group_id: replace(group, note=note.strip(), by_person=True)})


def leave_out(library: Library, group_id: str, is_left_out: bool) -> Changes:
    if not (group := library.groups.get(group_id)):
        return Changes()
    return Changes(groups={group_id: replace(group, is_left_out=is_left_out, by_person=True)})


def shift(library: Library, group_id: str, step: int) -> Changes:
    """Change places with the sibling before it (-1) or after it (1)."""
    if not (group := library.groups.get(group_id)):
        return Changes()
    siblings = Tree(library).children[group.parent]
    if not 0 <= (place := siblings.index(group_id) + step) < len(siblings):
        return Changes()
    siblings.remove(group_id)
    siblings.insert(place, group_id)
    ordered = (
        replace(library.groups[key], order=n, by_person=True) for n, key in enumerate(siblings, 1)
    )
    return Changes(groups={each.id: each for each in ordered if each != library.groups[each.id]})
