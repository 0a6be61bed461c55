"""The jobs that help the person correct the groups."""

from msgspec.structs import replace

from shoal.engine.groups.assign import clear_up
from shoal.engine.groups.classify import filed_items
from shoal.engine.groups.new_groups import groups_for
from shoal.engine.groups.typed_names import drawn_by_name, empty_groups
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library
from shoal.engine.organise import organise
from shoal.engine.session import Session
from shoal.model.errors import RefusalError
from shoal.model.groups import TOP, UNSORTED
from shoal.model.library import Changes
from shoal.model.tree import Tree
from shoal.protocol.jobs.groups import DRAW_ITEMS, SPLIT_GROUP


@handles(SPLIT_GROUP)
async def split_group(session: Session, group_id: str) -> Changes:
    """A few parts inside it replace its subgroups. What the person made inside it stays."""
    draft = session.library.copy()
    if group_id not in draft.groups:
        raise RefusalError("That group is gone.")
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
    for part in filter(None, list(changes.groups.values())):
        changes.groups[part.id] = replace(part, by_person=True)
    for key, filing in changes.filings.items():
        if filing and draft.filings[key].by_person:
            changes.filings[key] = replace(filing, by_person=True)
    changes.groups.update(dict.fromkeys(replaced))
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
    for key, filing in drawn.items():
        parent, present = library.groups[filing.group].parent, library.filings[key].group
        if parent == TOP or present == UNSORTED or parent in paths[present]:
            draft.filings[key] = filing
    clear_up(draft, library)
    await organise(session, draft)
    return draft.changes_from(library)
