"""Renaming, making, moving, merging and deleting groups."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from shoal.model.cards import Card
from shoal.model.errors import RefusalError
from shoal.model.groups import PALETTE_SIZE, TOP, UNSORTED, Filing, Group
from shoal.model.library import Changes, Library
from shoal.model.tree import UNSORTED_NAME, Tree


def rename(library: Library, group_id: str, name: str) -> Changes:
    group = library.groups[group_id]
    name = _free_name(library, name, group.parent, group_id)
    return Changes(groups={group_id: replace(group, name=name, by_person=True)})


def create(library: Library, group_id: str, name: str, parent: str = TOP) -> Changes:
    name = _free_name(library, name, parent, group_id)
    group = Group(group_id, name, parent, _rarest_colour(library), by_person=True)
    return Changes(groups={group_id: group})


def move_items(library: Library, item_ids: Iterable[str], group_id: str) -> Changes:
    """Filing an item where it already is confirms it. Cards that must follow are lifted."""
    _check_exists(library, group_id)
    keys = [key for key in item_ids if key in library.items]
    leaving = (key for key in keys if library.filings.get(key, Filing()).group != group_id)
    filings = dict.fromkeys(keys, Filing(group_id, by_person=True))
    return Changes(filings=dict(filings), cards=_lifted(library, leaving))


def move_group(library: Library, group_id: str, parent: str) -> Changes:
    group, tree = library.groups[group_id], Tree(library)
    _check_outside(tree, group_id, parent)
    if parent == group.parent:
        return Changes()
    _free_name(library, group.name, parent, group_id)
    moved = replace(group, parent=parent, colour=_rarest_colour(library), by_person=True)
    return Changes(groups={group_id: moved}, cards=_lifted(library, tree.members(group_id)))


def merge(library: Library, source: str, target: str) -> Changes:
    """Subgroups of the same name merge too."""
    tree = Tree(library)
    _check_outside(tree, source, target)
    changes = Changes(cards=_lifted(library, tree.members(source)))

    def pour(giver: str, taker: str) -> None:
        changes.groups[giver] = None
        for key in tree.filed[giver]:
            changes.filings[key] = replace(library.filings[key], group=taker, doubtful=False)
        twins = {tree.name(child).casefold(): child for child in tree.children[taker]}
        for child in tree.children[giver]:
            if (twin := twins.get(tree.name(child).casefold())) and twin != source:
                pour(child, twin)
            else:
                changes.groups[child] = replace(library.groups[child], parent=taker)

    pour(source, target)
    changes.groups[target] = replace(library.groups[target], by_person=True)
    return changes


def delete(library: Library, group_id: str) -> Changes:
    """Its items stay: in the group above it, or else in Unsorted."""
    tree, parent = Tree(library), library.groups[group_id].parent
    members = tree.members(group_id)
    return Changes(
        groups=dict.fromkeys([group_id, *tree.below(group_id)]),
        filings={key: Filing(parent or UNSORTED) for key in members},
        cards=_lifted(library, members if parent == TOP else ()),
    )


def _lifted(library: Library, item_ids: Iterable[str]) -> dict[str, Card | None]:
    cards = library.cards
    return {key: None for key in item_ids if key in cards and not cards[key].latched}


def _free_name(library: Library, typed: str, parent: str, group_id: str) -> str:
    name = " ".join(typed.split())
    if not name:
        raise RefusalError("A group needs a name.")
    taken = {g.name for g in library.groups.values() if g.parent == parent and g.id != group_id}
    for other in taken | ({UNSORTED_NAME} if parent == TOP else set()):
        if other.casefold() == name.casefold():
            raise RefusalError(f"“{other}” is there already. Choose another name, or merge them.")
    return name


def _check_exists(library: Library, group_id: str) -> None:
    if group_id != UNSORTED and group_id not in library.groups:
        raise RefusalError("That group no longer exists.")


def _check_outside(tree: Tree, group_id: str, target: str) -> None:
    if group_id in tree.paths[target]:
        raise RefusalError("A group cannot go inside itself.")


def _rarest_colour(library: Library) -> int:
    used = Counter(g.colour % PALETTE_SIZE for g in library.groups.values() if g.parent == TOP)
    return min(range(PALETTE_SIZE), key=used.__getitem__)
