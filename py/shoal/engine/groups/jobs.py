"""The jobs that help the person correct the groups."""

from msgspec.structs import replace

from shoal.engine.groups.assign import clear_up
from shoal.engine.groups.classify import filed_items
from shoal.engine.groups.filing import filed
from shoal.engine.groups.namers import evidence_in
from shoal.engine.groups.new_groups import group_under
from shoal.engine.groups.typed_names import drawn_by_name, empty_groups
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library
from shoal.engine.organise import organise
from shoal.engine.session import Session
from shoal.model.errors import RefusalError
from shoal.model.folders import TOP, UNSORTED
from shoal.model.library import Changes
from shoal.protocol.jobs.groups import DRAW_ITEMS, SPLIT_GROUP
from shoal.tree.draft import TreeDraft
from shoal.tree.groups import Tree
from shoal.tree.moving import check_own, dissolve, merge_folders, moved

REMNANT = 3  # items


@handles(SPLIT_GROUP)
async def split_group(session: Session, group_id: str) -> Changes:
    """A few parts inside it replace its subgroups. What the person made inside it stays."""
    draft = session.library.copy()
    check_own(draft, group_id)
    tree = Tree(draft)
    inside = list(tree.below(group_id))
    made = [group for group in inside if draft.groups[group].by_person]
    kept = {step for group in made for step in (*tree.paths[group], *tree.below(group))}
    replaced = [group for group in inside if group not in kept]
    members = sorted(key for group in (group_id, *replaced) for key in tree.filed[group])
    if len(members) < 2:
        raise RefusalError(
            "A group needs at least two items outside your own subgroups to be split."
        )
    library_index = await index_library(session, draft)
    bare = draft.copy()
    bare.apply(Changes(folders=dict.fromkeys(replaced)))
    changes = await group_under(session, library_index, bare, members, group_id, is_flat=True)
    if not changes.folders:
        raise RefusalError("No part of this group has a name of its own, so it was not split.")
    for part in filter(None, list(changes.folders.values())):
        changes.folders[part.id] = replace(part, by_person=True)
    for key, entry in changes.entries.items():
        if entry and draft.entries[key].by_person:
            changes.entries[key] = replace(entry, placed="person")
    others = (entry for group in replaced for entry in tree.listed[group])
    changes.entries |= {
        e.id: moved(e, group_id, e.placed) for e in others if e.id not in changes.entries
    }
    changes.folders |= {key: None for key in replaced if key not in changes.folders}
    changes.cards.update({key: None for key in members if not draft.cards[key].latched})
    draft.apply(changes)
    await organise(session, draft)
    return draft.changes_from(session.library)


@handles(DRAW_ITEMS)
async def draw_items(session: Session, group_ids: list[str]) -> Changes:
    """What the person has filed stays, and a subgroup draws only from its parent and Unsorted."""
    library, draft = session.library, TreeDraft(session.library.copy())
    index, tree = await index_library(session, library), Tree(library)
    empty = set(empty_groups(library, filed_items(library))).intersection(group_ids)

    def may_draw(group: str, present: str) -> bool:
        around = {step for step in tree.paths[group] if step not in group_ids}
        return present == UNSORTED or around.issubset(tree.paths[present])

    name_of = (await evidence_in(session, index)).glossary.name
    shoals = {name_of(g.name): g.id for g in library.groups.values() if not g.by_person}
    for group in sorted(empty):  # a topic has one home, and that is now the person's
        same = shoals.pop(name_of(library.groups[group].name), "")
        if same and same not in tree.paths[group] and may_draw(group, same):
            merge_folders(draft, same, group)
    after, homes = Tree(draft.library), draft.library.filings
    free = [
        key
        for key, home in homes.items()
        if not home.by_person and empty.isdisjoint(after.paths[home.group])
    ]
    drawn = await drawn_by_name(session, index, library, empty, free)
    allowed = {k: f for k, f in drawn.items() if may_draw(f.group, library.filings[k].group)}
    draft.apply(filed(draft.library, allowed))
    clear_up(draft.library, library)
    _dissolve_remnants(draft, tree)
    await organise(session, draft.library)
    return draft.library.changes_from(library)


def _dissolve_remnants(draft: TreeDraft, before: Tree) -> None:
    """Shoal's groups that have been left with next to nothing."""
    tree, groups = Tree(draft.library), draft.library.groups
    for key in reversed(list(tree.below(TOP))):
        if not groups[key].by_person and 0 < tree.size(key) < min(REMNANT, before.size(key)):
            if groups[key].above == TOP:  # in a parent, the cards are at home where they are
                cards = draft.library.cards
                loose = (k for k in tree.members(key) if k in cards and not cards[k].latched)
                draft.apply(Changes(cards=dict.fromkeys(loose)))
            dissolve(draft, key)
