"""Folders that only lengthen the way to a link: empty ones, chains, and those of one link."""

from collections.abc import Iterator

from shoal.engine.review.survey import FolderSurvey
from shoal.language.folder_names import HeapName, heap_name
from shoal.model.folders import TOP
from shoal.model.proposals import Proposal, Why
from shoal.text.scan import words_in

TITLE_WORDS = 4  # from which a name that is its link's title was not chosen


def empty_folders(survey: FolderSurvey) -> Iterator[Proposal]:
    """One with no letter in its name divides others, and one made in Shoal is yet to be filled."""
    library, tree = survey.library, survey.tree
    used = {entry.group for entry in library.entries.values()}
    used.update(
        key
        for key, group in library.groups.items()
        if group.note or group.text or not group.is_imported or _is_divider(group.name)
    )
    used = {step for group in used for step in tree.paths[group]} | {TOP}
    for group in (*survey.folders, *sorted(survey.binned)):
        if group not in used and survey.above(group) in used:
            names = [tree.name(each) for each in (group, *tree.below(group))]
            is_safe = all(heap_name(name) == HeapName.UNNAMED for name in names)
            yield Proposal(Why.EMPTY, group, survey.above(group), gain=len(names), safe=is_safe)


def chains(survey: FolderSurvey) -> Iterator[Proposal]:
    """Only where one name says all that the others do. "Organ > Bach" is a scheme with room."""
    tree, own = survey.tree, set(survey.folders)
    passed = {
        group: tree.children[group][0]
        for group in survey.folders
        if not tree.listed[group] and len(tree.children[group]) == 1
        if tree.children[group][0] in own and tree.entries(group)
    }
    for first in [group for group in passed if survey.above(group) not in passed]:
        steps = [first]
        while steps[-1] in passed:
            steps.append(passed[steps[-1]])
        names = [tree.name(step) for step in steps]
        meant = [name for name in names if not heap_name(name)] or names[:1]
        name = max(meant, key=len)
        beside = (tree.name(g) for g in tree.children[survey.above(first)] if g != first)
        is_free = name.casefold() not in map(str.casefold, beside)
        if is_free and all(_words(other) <= _words(name) for other in meant):
            above, gain = survey.above(first), len(steps) - 1
            yield Proposal(Why.CHAIN, first, above, steps[-1], name=name, gain=gain)


def scatters(survey: FolderSurvey) -> Iterator[Proposal]:
    """One that is named for a topic is left: people keep a folder for each game, or composer."""
    tree = survey.tree
    for group, kind in survey.name_kinds.items():
        if len(tree.listed[group]) == 1 and not tree.children[group] and survey.above(group) != TOP:
            item, name = survey.library.items.get(tree.listed[group][0].item), tree.name(group)
            is_title = item and item.title == name and len(_words(name)) >= TITLE_WORDS
            if is_title or kind in (HeapName.UNNAMED, HeapName.CATCH_ALL):
                yield Proposal(Why.SCATTER, group, survey.above(group), survey.above(group))


def _is_divider(name: str) -> bool:
    return bool(name) and not any(map(str.isalnum, name))


def _words(text: str) -> set[str]:
    return set(words_in(text.casefold())) or {text}
