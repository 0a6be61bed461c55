"""The jobs that help the person correct the groups."""

from msgspec.structs import replace

from shoal.engine.groups.assign import group_under
from shoal.engine.groups.suggestions import best_groups, followers
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library
from shoal.engine.organise import organise
from shoal.engine.session import Session
from shoal.model.errors import RefusalError
from shoal.model.library import Changes
from shoal.model.tree import Tree
from shoal.protocol.jobs.groups import BEST_GROUPS, FOLLOWERS, SPLIT_GROUP, Moved


@handles(SPLIT_GROUP)
async def split_group(session: Session, group_id: str) -> Changes:
    """The parts take its place, beside its siblings."""
    draft = session.library.copy()
    tree, parent = Tree(draft), draft.groups[group_id].parent
    members = tree.members(group_id)
    if len(members) < 2:
        raise RefusalError("A group needs at least two items to be split.")
    draft.apply(
        Changes(
            groups=dict.fromkeys([group_id, *tree.below(group_id)]),
            filings=dict.fromkeys(members),
            cards={key: None for key in members if not draft.cards[key].latched},
        )
    )
    parts = group_under(await index_library(session, draft), draft, members, parent)
    for part in filter(None, list(parts.groups.values())):
        parts.groups[part.id] = replace(part, by_person=part.parent == parent)
    draft.apply(parts)
    await organise(session, draft)
    return draft.changes_from(session.library)


@handles(BEST_GROUPS)
async def suggest_groups(session: Session, item_ids: list[str]) -> dict[str, list[str]]:
    return best_groups(await index_library(session, session.library), session.library, item_ids)


@handles(FOLLOWERS)
async def suggest_followers(session: Session, moved: Moved) -> list[str]:
    library_index = await index_library(session, session.library)
    return followers(library_index, session.library, moved.items, moved.group)
