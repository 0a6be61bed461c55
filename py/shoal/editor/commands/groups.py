"""Renaming, making, moving, merging and deleting groups, and moving entries between them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from shoal.model.errors import RefusalError
from shoal.model.folders import MAIN, PALETTE_SIZE, TOOLBAR, TOP, UNSORTED_NAME, Entry, Folder
from shoal.model.library import Changes, Library
from shoal.model.proposals import Why
from shoal.model.record import make_id
from shoal.tree.draft import TreeDraft, drafted
from shoal.tree.moving import (
    check_exists,
    check_own,
    merge_folders,
    moved,
    put_once,
    unsorted_place,
)
from shoal.tree.open_proposals import withdraw


def rename(library: Library, group_id: str, name: str) -> Changes:
    check_exists(library, group_id)
    group = library.groups[group_id]
    name = free_name(library, name, group.above, group_id)
    changes = withdraw(library, _resting_on_name(library, group_id))
    changes.folders[group_id] = replace(
        group, name=name, by_person=True, former_names=group.shoals_names
    )
    return changes


def create(library: Library, group_id: str, name: str, parent: str = TOP) -> Changes:
    check_exists(library, parent)
    name = free_name(library, name, TOP if parent == TOOLBAR else parent)
    return Changes(folders={group_id: _new_group(library, group_id, name, parent)})


def ensure(draft: TreeDraft, parent: str, name: str) -> str:
    """The group of that name inside the parent, which is made if there is none."""
    if not (group_id := draft.named(TOP if parent == TOOLBAR else parent, name)):
        group_id = draft.free_id(make_id(parent, name))
        draft.put(_new_group(draft.library, group_id, _checked_name(name, parent), parent))
    return group_id


@drafted
def create_paths(draft: TreeDraft, paths: Iterable[Sequence[str]], parent: str = TOP) -> None:
    """An empty group for each path of names that has none yet."""
    check_exists(draft.library, parent)
    for path in paths:
        group_id = parent
        for name in path:
            group_id = ensure(draft, group_id, name)


def file_entries(draft: TreeDraft, entries: Iterable[Entry], group_id: str) -> None:
    """Filing one where it already is confirms it."""
    check_exists(draft.library, group_id)
    put_once(
        draft,
        (
            moved(entry, group_id or unsorted_place(draft, entry.parent), "person")
            for entry in entries
        ),
    )


@drafted
def move_items(
    draft: TreeDraft, item_ids: Iterable[str], group_id: str, entry_ids: Iterable[str] = ()
) -> None:
    """Each item's home moves, unless the person chose some of its entries."""
    library = draft.library
    chosen = [library.entries[key] for key in sorted(entry_ids) if key in library.entries]
    others = sorted(set(item_ids).difference(entry.item for entry in chosen))
    homes = [entry for key in others for entry in library.entries_of(key)[:1]]
    file_entries(draft, chosen + homes, group_id)


def put_inside(draft: TreeDraft, group_id: str, parent: str) -> None:
    """At the top, it stays in the root that it is in."""
    library = draft.library
    group = library.groups[group_id]
    colour = _rarest_colour(library) if parent in (TOP, TOOLBAR) else group.colour
    home = parent or draft.root_of(group_id)
    draft.put(replace(group, parent=home, colour=colour, by_person=True, order=0))


@drafted
def move_group(draft: TreeDraft, group_id: str, parent: str) -> None:
    _check_outside(draft, group_id, parent)
    group = draft.library.groups[group_id]
    if parent not in (group.above, group.parent):
        free_name(draft.library, group.label, TOP if parent == TOOLBAR else parent, group_id)
        put_inside(draft, group_id, parent)


@drafted
def merge(draft: TreeDraft, source: str, target: str) -> None:
    _check_outside(draft, source, target)
    merge_folders(draft, source, target)
    draft.put(replace(draft.library.folders[target], by_person=True))


def delete(library: Library, group_id: str) -> Changes:
    """Its entries stay: in the group above it, where their cards are already, or else unsorted."""
    check_own(library, group_id)
    draft, group = TreeDraft(library.copy()), library.groups[group_id]
    nodes, home = draft.below(group_id), group.above or unsorted_place(draft, group_id)
    entries = [node for node in nodes if isinstance(node, Entry) and not node.is_separator]
    put_once(draft, (moved(e, home, "given" if e.is_extra or e.url else "shoal") for e in entries))
    draft.drop(group, *draft.below(group_id))
    return replace(draft.finish(), cards={}) if group.above else draft.finish()


def free_name(library: Library, typed: str, parent: str, group_id: str = "") -> str:
    """The name with its spaces tidied. Refuses one that another group in that place has."""
    name, own = " ".join(typed.split()), library.groups.get(group_id)
    if name and own and own.above == parent and own.label.casefold() == name.casefold():
        return name
    beside = (group for group in library.groups.values() if group.above == parent)
    return _checked_name(name, parent, any(g.name.casefold() == name.casefold() for g in beside))


def _checked_name(name: str, parent: str, is_taken: bool = False) -> str:
    if not name:
        raise RefusalError("A group needs a name.")
    if is_taken or (parent == TOP and name.casefold() == UNSORTED_NAME.casefold()):
        raise RefusalError(f"“{name}” is there already. Choose another name, or merge them.")
    return name


def _new_group(library: Library, group_id: str, name: str, parent: str) -> Folder:
    colour = _rarest_colour(library) if parent in (TOP, TOOLBAR) else 0
    return Folder(group_id, name, parent or MAIN, colour, by_person=True)


def _resting_on_name(library: Library, group_id: str) -> Iterator[str]:
    """The proposals that were made because of what the group is called."""
    for key, each in library.proposals.items():
        is_about_it = each.why in (Why.VAGUE, Why.TWIN) and group_id in (each.subject, each.target)
        if is_about_it or (each.why == Why.HEAP and each.source == group_id):
            yield key


def _check_outside(draft: TreeDraft, group_id: str, target: str) -> None:
    check_own(draft.library, group_id)
    check_exists(draft.library, target)
    if target and draft.is_within(target, group_id):
        raise RefusalError("A group cannot go inside itself.")


def _rarest_colour(library: Library) -> int:
    used = Counter(g.colour % PALETTE_SIZE for g in library.groups.values() if g.above == TOP)
    return min(range(PALETTE_SIZE), key=used.__getitem__)
