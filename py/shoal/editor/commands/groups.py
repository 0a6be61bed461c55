"""Renaming, making, moving, merging and deleting groups, and moving entries between them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from shoal.model.errors import RefusalError
from shoal.model.folders import TOOLBAR, TOP, Entry
from shoal.model.library import Changes, Library
from shoal.model.proposals import Effect, Why, proposal_key
from shoal.tree.draft import TreeDraft, drafted
from shoal.tree.making import checked_name, ensure, new_group, rarest_colour
from shoal.tree.moving import (
    check_exists,
    check_own,
    file_entries,
    merge_folders,
    moved,
    put_once,
    unsorted_place,
)
from shoal.tree.open_proposals import withdraw

# To file a link by hand is to answer these, even if it stays where it is.
_ANSWERED = Why.JUNK, *(why for why in Why if why.effect is Effect.MOVE_LINK)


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
    return Changes(folders={group_id: new_group(library, group_id, name, parent)})


@drafted
def create_paths(draft: TreeDraft, paths: Iterable[Sequence[str]], parent: str = TOP) -> None:
    """An empty group for each path of names that has none yet."""
    check_exists(draft.library, parent)
    for path in paths:
        group_id = parent
        for name in path:
            group_id = ensure(draft, group_id, name)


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
    answered = (proposal_key(why, entry.item) for entry in chosen + homes for why in _ANSWERED)
    draft.apply(withdraw(library, answered if library.proposals else ()))


def put_inside(draft: TreeDraft, group_id: str, parent: str) -> None:
    """At the top, it stays in the root that it is in."""
    library = draft.library
    group = library.groups[group_id]
    colour = rarest_colour(library) if parent in (TOP, TOOLBAR) else group.colour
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
    return checked_name(name, parent, any(g.name.casefold() == name.casefold() for g in beside))


def _resting_on_name(library: Library, group_id: str) -> Iterator[str]:
    """The proposals that were made because of what the group is called."""
    for key, each in library.proposals.items():
        named = each.subject if each.why.is_about_folder else each.source, each.target
        if each.why.sought and group_id in named[: 1 + each.why.is_about_folder]:
            yield key


def _check_outside(draft: TreeDraft, group_id: str, target: str) -> None:
    check_own(draft.library, group_id)
    check_exists(draft.library, target)
    if target and draft.is_within(target, group_id):
        raise RefusalError("A group cannot go inside itself.")
