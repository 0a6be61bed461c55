"""Names for groups, and for any other sets of items."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from msgspec.structs import replace

from shoal.engine.groups.filing import undisturbed
from shoal.engine.groups.namers import CLOSELY, group_namer, namer_for
from shoal.engine.handlers import handles
from shoal.engine.library_index import LibraryIndex, index_library
from shoal.engine.session import Session
from shoal.groups.names.arrangement import arrange
from shoal.groups.names.choice import distinct_names, free_names
from shoal.groups.names.nodes import GroupNode
from shoal.model.folders import MAIN, TOP, UNSORTED_NAME, Folder, lineage
from shoal.model.library import Changes, Library
from shoal.model.record import make_id
from shoal.numerics.arrays import Ints
from shoal.protocol.jobs.names import NAME_CHOICES
from shoal.tree.groups import Tree
from shoal.tree.moving import moved

# A name that Shoal gave is judged again once its group has grown by this factor, and then by so
# many items: a few newcomers to a small group are no reason to rename it.
GROWTH, FURTHER_ITEMS = 1.5, 12
CHOICES = 5


async def name_groups(
    session: Session, library_index: LibraryIndex, library: Library, *, keeps_shape: bool = False
) -> Changes:
    """Name the new groups, which have no name, and the grown ones whose name is no longer true.

    Unless it keeps its shape, new groups are gathered into areas, and one that has no true name
    is dissolved.
    """
    tree, groups = Tree(library), library.groups
    new = [group.id for group in groups.values() if group.needs_name]
    arrived = library.filings.keys() - session.library.filings.keys()
    homes = {library.filings[key].group for key in undisturbed(library, arrived)}
    calm = {step for group in homes for step in tree.paths[group]}
    grown = _grown(tree, library, arrived) - calm
    if not any(map(tree.size, (*new, *grown))):
        return Changes(folders=dict.fromkeys(new))
    namer, rows = await group_namer(session, library_index, library, [*new, *grown])
    nodes = {TOP: GroupNode(TOP, "", rows[TOP], is_new=False)}
    for group in map(groups.__getitem__, tree.below(TOP)):
        node = nodes[group.id] = GroupNode(
            group.id, "" if group.needs_name else group.label, rows[group.id], is_area=group.is_area
        )
        node.is_new, node.has_grown = group.needs_name, group.id in grown
        is_kept = group.by_person or keeps_shape or group.id in calm
        node.is_fixed = is_kept and bool(node.name or len(node.rows))
        nodes[group.above].parts.append(node)
    siblings = (child for key in {groups[key].above for key in new} for child in tree.children[key])
    judged = [nodes[key] for key in sorted({*grown, *siblings}) if len(rows[key])]
    for node, offer in zip(judged, namer.offers([node.rows for node in judged]), strict=True):
        node.offer = offer
    arrange(namer, nodes[TOP])
    return _changes(nodes[TOP], tree, library)


async def name_sets(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    sets: Sequence[Ints],
    asked: str = "",
) -> list[str]:
    """Distinct names for some sets of rows, if need be with the words that were asked for."""
    if not sets:
        return []
    namer = await namer_for(session, library_index, library, sets, [CLOSELY] * len(sets))
    return distinct_names(namer, namer.offers(namer.cells), (), asked=asked)


async def better_names(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    group_ids: Sequence[str],
    *,
    only_true: bool = True,
) -> dict[str, list[str]]:
    """For each group, up to five names that neither it nor a sibling has, best first."""
    tree = Tree(library)
    found: dict[str, list[str]] = {key: [] for key in group_ids}
    if filled := [key for key in group_ids if tree.size(key)]:
        namer, rows = await group_namer(session, library_index, library, filled)
        for key, offer in zip(filled, namer.offers([rows[key] for key in filled]), strict=True):
            siblings = map(tree.name, tree.children[library.groups[key].above])
            taken, above = [UNSORTED_NAME, *siblings], tree.names(key)[:-1]
            found[key] += islice(free_names(namer, offer, taken, above, only_true), CHOICES)
    return found


@handles(NAME_CHOICES)
async def name_choices(session: Session, group_id: str) -> list[str]:
    library = session.library
    if group_id not in library.groups:
        return []
    library_index = await index_library(session, library)
    found = await better_names(session, library_index, library, [group_id], only_true=False)
    return found[group_id]


def _grown(tree: Tree, library: Library, arrived: set[str]) -> set[str]:
    """The groups that Shoal named, that items have just joined, and that have grown much."""
    joined = {library.filings[key].group for key in arrived}
    return {
        key
        for key in {step for group in joined for step in tree.paths[group]}
        if (group := library.groups[key]).name
        and not group.by_person
        and tree.size(key) >= GROWTH * group.named_size + FURTHER_ITEMS
    }


def _changes(root: GroupNode, tree: Tree, library: Library) -> Changes:
    """What makes the library's groups the root's. A subgroup takes its top group's colour."""
    changes, held = Changes(), tree.listed

    def record(node: GroupNode, parent: str, colour: int) -> int:
        """Gives the number of its items."""
        old = library.groups.get(node.id)
        key = node.id or next(k for k in _ids(parent, node.name) if k not in library.groups)
        size = len(tree.filed[key]) + absorb(node, key)
        size += sum(record(part, key, colour) for part in node.parts)
        group = replace(old or Folder(key), is_area=node.is_area)
        group = group if group.is_imported and not group.name else replace(group, name=node.name)
        if group.above != parent:
            group = replace(group, parent=parent or MAIN, order=0)
        if not node.is_fixed or node.is_new:
            is_judged = node.is_new or node.has_grown
            group = replace(
                group, colour=colour, named_size=size if is_judged else group.named_size
            )
        if group != old:
            changes.folders[key] = group
        return size

    def absorb(node: GroupNode, key: str) -> int:
        changes.folders.update(dict.fromkeys(node.absorbed))
        entries = [entry for group in node.absorbed for entry in held[group]]
        for entry in entries:
            parent = key or lineage(library.folders, entry.parent)[0]
            placed = "shoal" if entry.doubtful and not key else entry.placed
            changes.entries[entry.id] = moved(entry, parent, placed)
        return len(entries)

    absorb(root, TOP)
    settled = {
        n: library.groups[top.id].colour for n, top in enumerate(root.parts) if not top.is_new
    }
    unused = count(max(settled.values(), default=-1) + 1)
    for n, top in enumerate(root.parts):
        record(top, TOP, settled[n] if n in settled else next(unused))
    return changes


def _ids(parent: str, name: str) -> Iterator[str]:
    return (make_id(parent, name, str(salt)) for salt in count())
