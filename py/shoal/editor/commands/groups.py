"""Renaming, making, moving, merging and deleting groups."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from shoal.model.cards import Card
from shoal.model.errors import RefusalError
from shoal.model.folders import Place
from shoal.model.groups import PALETTE_SIZE, TOP, UNSORTED, Filing, Group
from shoal.model.library import Changes, Library
from shoal.model.open_proposals import withdraw
from shoal.model.proposals import Why
from shoal.model.record import make_id
from shoal.model.tree import UNSORTED_NAME, Tree


def rename(library: Library, group_id: str, name: str) -> Changes:
    _check_exists(library, group_id)
    group = library.groups[group_id]
    name = free_name(library, name, group.parent, group_id)
    changes = withdraw(library, _resting_on_name(library, group_id))
    changes.groups[group_id] = replace(group, name=name, by_person=True)
    return changes


def create(library: Library, group_id: str, name: str, parent: str = TOP) -> Changes:
    _check_exists(library, parent)
    name = free_name(library, name, parent)
    group = Group(group_id, name, parent, _rarest_colour(library), by_person=True)
    return Changes(groups={group_id: group})


def ensure(library: Library, parent: str, name: str) -> tuple[str, Changes]:
    """The group of that name inside the parent, and the change that makes it if there is none."""
    if group_id := named(library, parent, name):
        return group_id, Changes()
    ids = (make_id(parent, name, str(salt)) for salt in count())
    group_id = next(each for each in ids if each not in library.groups)
    return group_id, create(library, group_id, name, parent)


def create_paths(library: Library, paths: Iterable[Sequence[str]], parent: str = TOP) -> Changes:
    """An empty group for each path of names that has none yet."""
    draft, changes = library.copy(), Changes()
    for path in paths:
        group_id = parent
        for name in path:
            group_id, made = ensure(draft, group_id, name)
            draft.apply(made)
            changes.update(made)
    return changes


def move_items(library: Library, item_ids: Iterable[str], group_id: str) -> Changes:
    """Filing an item where it already is confirms it. Cards that must follow are lifted."""
    _check_exists(library, group_id)
    keys = [key for key in item_ids if key in library.items]
    leaving = (key for key in keys if library.filings.get(key, Filing()).group != group_id)
    filings = dict.fromkeys(keys, Filing(group_id, by_person=True))
    return Changes(filings=dict(filings), cards=_lifted(library, leaving))


def move_group(library: Library, group_id: str, parent: str) -> Changes:
    _check_exists(library, group_id, parent)
    group, tree = library.groups[group_id], Tree(library)
    _check_outside(tree, group_id, parent)
    if parent == group.parent:
        return Changes()
    free_name(library, group.name, parent, group_id)
    moved = replace(group, parent=parent, colour=_rarest_colour(library), by_person=True, order=0)
    return Changes(groups={group_id: moved}, cards=_lifted(library, tree.members(group_id)))


def merge(library: Library, source: str, target: str) -> Changes:
    """Subgroups of the same name merge too."""
    _check_exists(library, source, target)
    tree = Tree(library)
    _check_outside(tree, source, target)
    changes = Changes(cards=_lifted(library, tree.members(source)))
    takers: dict[str, str] = {}

    def pour(giver: str, taker: str) -> None:
        changes.groups[giver], takers[giver] = None, taker
        for key in tree.filed[giver]:
            changes.filings[key] = replace(library.filings[key], group=taker, doubtful=False)
        twins = {tree.name(child).casefold(): child for child in tree.children[taker]}
        for child in tree.children[giver]:
            if (twin := twins.get(tree.name(child).casefold())) and twin != source:
                pour(child, twin)
            else:
                changes.groups[child] = replace(library.groups[child], parent=taker)

    pour(source, target)
    for giver, taker in takers.items():
        kept = changes.groups.get(taker) or library.groups[taker]
        notes = dict.fromkeys(filter(None, (kept.note, library.groups[giver].note)))
        is_persons = kept.by_person or taker == target or bool(notes)
        changes.groups[taker] = replace(kept, note="\n\n".join(notes), by_person=is_persons)
    for item in library.items.values():
        if (places := _rehomed(item.places[1:], takers, item.places[:1])) is not None:
            changes.items[item.id] = replace(item, places=places)
    for extra in library.extras.values():
        if (places := _rehomed(extra.places, takers)) is not None:
            changes.extras[extra.id] = replace(extra, places=places)
    return changes


def delete(library: Library, group_id: str) -> Changes:
    """Its items stay: in the group above it, or else in Unsorted."""
    _check_exists(library, group_id)
    tree, parent = Tree(library), library.groups[group_id].parent
    members = tree.members(group_id)
    return Changes(
        groups=dict.fromkeys([group_id, *tree.below(group_id)]),
        filings={key: Filing(parent or UNSORTED) for key in members},
        cards=_lifted(library, members if parent == TOP else ()),
    )


def named(library: Library, parent: str, name: str) -> str | None:
    """The group inside the parent that has this name, in any case."""
    folded = name.casefold()
    inside = (group for group in library.groups.values() if group.parent == parent)
    return min((group.id for group in inside if group.name.casefold() == folded), default=None)


def free_name(library: Library, typed: str, parent: str, group_id: str = "") -> str:
    """The name with its spaces tidied. Refuses one that another group in that place has."""
    name = " ".join(typed.split())
    if not name:
        raise RefusalError("A group needs a name.")
    own = library.groups.get(group_id)
    if own and own.parent == parent and own.name.casefold() == name.casefold():
        return name
    is_reserved = parent == TOP and name.casefold() == UNSORTED_NAME.casefold()
    if is_reserved or named(library, parent, name):
        raise RefusalError(f"“{name}” is there already. Choose another name, or merge them.")
    return name


def _resting_on_name(library: Library, group_id: str) -> Iterator[str]:
    """The proposals that were made because of what the group is called."""
    for key, each in library.proposals.items():
        is_about_it = each.why in (Why.VAGUE, Why.TWIN) and group_id in (each.subject, each.target)
        if is_about_it or (each.why == Why.HEAP and each.source == group_id):
            yield key


def _rehomed(
    places: tuple[Place, ...], takers: dict[str, str], before: tuple[Place, ...] = ()
) -> tuple[Place, ...] | None:
    """A link's further entries follow a merged folder, once each. None if none has to."""
    if not any(place.folder in takers for place in places):
        return None
    by_folder = {takers.get(place.folder, place.folder): place for place in reversed(places)}
    for place in before:
        by_folder.pop(takers.get(place.folder, place.folder), None)
    return (*before, *(replace(place, folder=folder) for folder, place in by_folder.items()))


def _lifted(library: Library, item_ids: Iterable[str]) -> dict[str, Card | None]:
    cards = library.cards
    return {key: None for key in item_ids if key in cards and not cards[key].latched}


def _check_exists(library: Library, *group_ids: str) -> None:
    if any(group != UNSORTED and group not in library.groups for group in group_ids):
        raise RefusalError("That group no longer exists.")


def _check_outside(tree: Tree, group_id: str, target: str) -> None:
    if group_id in tree.paths[target]:
        raise RefusalError("A group cannot go inside itself.")


def _rarest_colour(library: Library) -> int:
    used = Counter(g.colour % PALETTE_SIZE for g in library.groups.values() if g.parent == TOP)
    return min(range(PALETTE_SIZE), key=used.__getitem__)
