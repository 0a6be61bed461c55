"""New groups of the person's."""

from collections import Counter

from shoal.model.errors import RefusalError
from shoal.model.folders import MAIN, PALETTE_SIZE, TOOLBAR, TOP, UNSORTED_NAME, Folder
from shoal.model.library import Library
from shoal.model.record import make_id
from shoal.tree.draft import TreeDraft


def ensure(draft: TreeDraft, parent: str, name: str) -> str:
    """The group of that name inside the parent, which is made if there is none."""
    if not (group_id := draft.named(TOP if parent == TOOLBAR else parent, name)):
        group_id = draft.free_id(make_id(parent, name))
        draft.put(new_group(draft.library, group_id, checked_name(name, parent), parent))
    return group_id


def checked_name(name: str, parent: str, is_taken: bool = False) -> str:
    if not name:
        raise RefusalError("A group needs a name.")
    if is_taken or (parent == TOP and name.casefold() == UNSORTED_NAME.casefold()):
        raise RefusalError(f"“{name}” is there already. Choose another name, or merge them.")
    return name


def new_group(library: Library, group_id: str, name: str, parent: str) -> Folder:
    colour = rarest_colour(library) if parent in (TOP, TOOLBAR) else 0
    return Folder(group_id, name, parent or MAIN, colour, by_person=True)


def rarest_colour(library: Library) -> int:
    used = Counter(g.colour % PALETTE_SIZE for g in library.groups.values() if g.above == TOP)
    return min(range(PALETTE_SIZE), key=used.__getitem__)
