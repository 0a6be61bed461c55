"""The jobs that help the person correct the groups."""

from msgspec.structs import replace

from shoal.engine.grouping import group_under
from shoal.engine.organising import organise
from shoal.engine.session import Session
from shoal.engine.suggesting import best_groups, followers
from shoal.engine.understanding import understand
from shoal.model.correcting import Moved
from shoal.model.jobs import RefusalError
from shoal.model.library import Changes
from shoal.model.tree import Tree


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
    parts = group_under(await understand(session, draft), draft, members, parent)
    for part in filter(None, list(parts.groups.values())):
        parts.groups[part.id] = replace(part, by_person=part.parent == parent)
    draft.apply(parts)
    await organise(session, draft)
    return draft.changes_from(session.library)


async def suggest_groups(session: Session, item_ids: list[str]) -> dict[str, list[str]]:
    return best_groups(await understand(session, session.library), session.library, item_ids)


async def suggest_followers(session: Session, moved: Moved) -> list[str]:
    understanding = await understand(session, session.library)
    return followers(understanding, session.library, moved.items, moved.group)
