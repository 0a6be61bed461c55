"""The jobs that help the person correct the groups."""

from msgspec.structs import replace

from shoal.engine.groups.assign import clear_up
from shoal.engine.groups.classify import filed_items
from shoal.engine.groups.filing import filed
from shoal.engine.groups.new_groups import groups_for
from shoal.engine.groups.typed_names import drawn_by_name, empty_groups
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library
from shoal.engine.organise import organise
from shoal.engine.session import Session
from shoal.model.errors import RefusalError
from shoal.model.folders import TOP, UNSORTED
from shoal.model.library import Changes
from shoal.protocol.jobs.groups import DRAW_ITEMS, SPLIT_GROUP
from shoal.tree.groups import Tree
from shoal.tree.moving import check_own, moved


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
    parts = library_index.neighbourhood.hierarchy_within(library_index.rows_of(members)).parts()
    changes = groups_for(library_index, draft, parts, group_id)
    for part in filter(None, list(changes.folders.values())):
        changes.folders[part.id] = replace(part, by_person=True)
    for key, entry in changes.entries.items():
        if entry and draft.entries[key].by_person:
            changes.entries[key] = replace(entry, placed="person")
    others = (entry for group in replaced for entry in tree.listed[group])
    changes.entries |= {
        e.id: moved(e, group_id, e.placed) for e in others if e.id not in changes.entries
    }
    changes.folders.update(dict.fromkeys(replaced))
    changes.cards.update({key: None for key in members if not draft.cards[key].latched})
    draft.apply(changes)
    await organise(session, draft)
    return draft.changes_from(session.library)


@handles(DRAW_ITEMS)
async def draw_items(session: Session, group_ids: list[str]) -> Changes:
    """What the person has filed stays, and a subgroup draws only from its parent and Unsorted."""
    library, draft = session.library, session.library.copy()
    empty = set(empty_groups(library, filed_items(library))).intersection(group_ids)
    free = [key for key, filing in library.filings.items() if not filing.by_person]
    drawn = drawn_by_name(await index_library(session, library), library, empty, free)
    paths = Tree(library).paths

    def may_draw(group: str, present: str) -> bool:
        return present == UNSORTED or library.groups[group].above in (TOP, *paths[present])

    allowed = {k: f for k, f in drawn.items() if may_draw(f.group, library.filings[k].group)}
    draft.apply(filed(draft, allowed))
    clear_up(draft, library)
    await organise(session, draft)
    return draft.changes_from(library)
