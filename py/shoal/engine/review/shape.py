"""Proposals about the shape of the person's tree: splits, names and areas."""

from collections.abc import Iterable

from shoal.engine.groups.areas import areas_over
from shoal.engine.groups.classify import NEARLY_ALL
from shoal.engine.groups.names import better_names
from shoal.engine.groups.new_groups import group_under
from shoal.engine.review.survey import FolderSurvey
from shoal.engine.session import Session
from shoal.language.folder_names import HeapName, heap_name
from shoal.language.wording import counted
from shoal.model.folders import TOP
from shoal.model.proposals import Proposal, Subfolder, Why
from shoal.text.scan import words_in
from shoal.tree.groups import Tree

OVERGROWN = 80  # links directly in one folder
LONG_LEVEL, LONGEST_LEVEL = 20, 300  # folders side by side; judging more would take too long
FEWEST_TO_NAME = 4
SHORT_NAME = 2  # letters
MOST_NAMED = 40  # at a time, the largest first, since each takes a while


async def overgrown_folders(session: Session, survey: FolderSurvey) -> list[Proposal]:
    index, filed = survey.index, survey.tree.filed
    groups = [
        group
        for group in survey.folders
        if len(filed[group]) >= OVERGROWN
        and not survey.name_kinds[group]
        and not survey.is_refused(Why.OVERGROWN, group)
    ]
    if not groups:
        return []
    draft, made = survey.library.copy(), {}
    for group in groups:
        changes = await group_under(session, index, draft, filed[group], group, is_flat=True)
        draft.apply(changes)
        made[group] = list(changes.folders)
    tree = Tree(draft)
    return [
        Proposal(
            Why.OVERGROWN,
            group,
            0.6,
            f"{counted(len(filed[group]), 'link')} in one list",
            draft.groups[group].above,
            parts=tuple(
                Subfolder(tree.name(part), tuple(sorted(tree.members(part)))) for part in parts
            ),
        )
        for group, parts in made.items()
        if len(parts) > 1
    ]


async def vague_names(
    session: Session, survey: FolderSurvey, groups: Iterable[str]
) -> list[Proposal]:
    """A folder with a topic and no name for it, or one named by the topic's first letters."""
    tree = survey.tree
    vague = [group for group in groups if _is_vague(survey, group)]
    if not (vague := sorted(vague, key=tree.size, reverse=True)[:MOST_NAMED]):
        return []
    proposals = []
    for group, offered in (
        await better_names(session, survey.index, survey.library, vague)
    ).items():
        is_unnamed, old = survey.name_kinds[group] is not None, tree.name(group)
        above = {name.casefold() for name in tree.names(group)}
        names = [name for name in offered if name.casefold() not in above and not heap_name(name)]
        if fitting := [name for name in names if is_unnamed or _abbreviates(old, name)]:
            proposals.append(
                Proposal(
                    Why.VAGUE,
                    group,
                    0.7 if is_unnamed else 0.5,
                    "Its links have one topic",
                    survey.library.groups[group].above,
                    name=fitting[0],
                    others=tuple(name for name in names if name != fitting[0]),
                    safe=is_placeholder(survey, group),
                )
            )
    return proposals


async def folder_areas(session: Session, survey: FolderSurvey) -> list[Proposal]:
    """Areas are everyday subjects, so they suit only the top level or a folder around it all."""
    library, tree = survey.library, survey.tree
    movable = set(survey.folders) - survey.no_homes
    proposals = []
    wrappers = [g for g in survey.folders if tree.size(g) > NEARLY_ALL * len(library.items)]
    for parent in (TOP, *wrappers):
        siblings = [group for group in tree.children[parent] if group in movable]
        if not LONG_LEVEL <= len(siblings) <= LONGEST_LEVEL:
            continue
        named = {tree.name(group).casefold(): group for group in siblings}
        reason = f"One of {len(siblings):,} side by side"
        for name, groups in (await areas_over(session, survey.index, library, siblings)).items():
            area = named.get(name.casefold())
            target, path = (area, ()) if area else (parent, (name,))
            proposals += [
                Proposal(Why.AREA, group, 0.5, reason, parent, target, path)
                for group in groups
                if group != area
            ]
    return proposals


def is_placeholder(survey: FolderSurvey, group: str) -> bool:
    """A browser's name for a folder at the top, where any other is better. A date is not one."""
    folder = survey.library.groups[group]
    is_dated = sum(map(str.isdigit, folder.name)) > 2
    return survey.name_kinds[group] == HeapName.UNNAMED and folder.above == TOP and not is_dated


def _is_vague(survey: FolderSurvey, group: str) -> bool:
    tree, name = survey.tree, survey.tree.name(group)
    is_short = len(name) <= SHORT_NAME and name.isascii() and name.isalpha()
    if not (is_short or survey.name_kinds[group] == HeapName.UNNAMED):
        return False
    if len(tree.filed[group]) < FEWEST_TO_NAME or group in survey.heaps:
        return False
    if survey.is_refused(Why.VAGUE, group):
        return False
    # "R" is a true name where the links themselves speak of R.
    titles = (survey.library.items[key].title.casefold() for key in tree.members(group))
    return not (is_short and sum(name.casefold() in words_in(title) for title in titles) > 1)


def _abbreviates(short: str, name: str) -> bool:
    initials = "".join(word[0] for word in name.split())
    return name.casefold().startswith(short.casefold()) or initials.casefold() == short.casefold()
