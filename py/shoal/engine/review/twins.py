"""Folders that are the same folder twice."""

import re
from collections import defaultdict
from collections.abc import Iterator

from shoal.engine.review.survey import FolderSurvey
from shoal.model.folders import lineage
from shoal.model.proposals import Proposal, Why
from shoal.numerics.arrays import dots, unit_rows

ALIKE = 0.6  # the cosine of two folders' mean vectors, from which they hold the same topic
FEWEST_COMPARED = 3  # links in each
MOST_NAMESAKES = 3  # more are a scheme, such as "Docs" in every project
_COPY = re.compile(r"\s*(?:\(\d\)|[-(]?\s*\bcopy\)?)$")
_SPACING = re.compile(r"(?<!\d)[\s_-]+|[\s_-]+(?!\d)")  # "Week 1-2" is not "Week 12"


def twin_folders(survey: FolderSurvey) -> Iterator[Proposal]:
    """The smaller merges into the larger, or a subfolder into the folder of its own name."""
    tree = survey.tree
    namesakes: defaultdict[str, list[str]] = defaultdict(list)
    for group in survey.folders:
        if not survey.name_kinds[group]:
            namesakes[_plain(tree.name(group))].append(group)
    for groups in namesakes.values():
        if len(groups) > 1:
            groups.sort(key=lambda group: (-tree.size(group), len(tree.paths[group])))
            yield from _among(survey, groups)


def _among(survey: FolderSurvey, groups: list[str]) -> Iterator[Proposal]:
    parents = {group: survey.library.groups[group].above for group in groups}
    kept: dict[str, str] = {}  # by parent
    for group in groups:
        parent, target = parents[group], kept.get(parents[group])
        if target and _spelt(survey.tree.name(group)) == _spelt(survey.tree.name(target)):
            is_same = _root(survey, group) == _root(survey, target)
            reason = "The same name, side by side" if is_same else "The same name, in two roots"
            yield Proposal(
                Why.TWIN, group, 1 if is_same else 0.6, reason, parent, target, safe=is_same
            )
        elif target:  # "Rail" and "Rails" may be two things, so their links must agree
            if twin := _alike(survey, group, [target]):
                yield Proposal(Why.TWIN, group, twin[0], "A like name and topic", parent, target)
        elif parent in parents:
            yield Proposal(Why.TWIN, group, 0.8, "Inside a folder of the same name", parent, parent)
        elif len(groups) <= MOST_NAMESAKES and (twin := _alike(survey, group, [*kept.values()])):
            yield Proposal(Why.TWIN, group, twin[0], "The same name and topic", parent, twin[1])
        else:
            kept[parent] = group


def _alike(survey: FolderSurvey, group: str, others: list[str]) -> tuple[float, str] | None:
    own = survey.vectors(survey.tree.members(group))
    for other in others:
        theirs = survey.vectors(survey.tree.members(other))
        if min(len(own), len(theirs)) >= FEWEST_COMPARED:
            first, second = (unit_rows(each.sum(axis=0, keepdims=True)) for each in (own, theirs))
            if (cosine := float(dots(first, second)[0, 0])) >= ALIKE:
                return round(cosine, 2), other
    return None


def _root(survey: FolderSurvey, group: str) -> str:
    return lineage(survey.library.folders, group)[0]


def _spelt(name: str) -> str:
    return _SPACING.sub("", name.casefold())


def _plain(name: str) -> str:
    """Without case, spacing, a plural's s, or the mark of a copy. "CSS" and "CS" stay two."""
    plain = _spelt(_COPY.sub("", name.casefold()))
    return plain.removesuffix("s") if len(plain) > len("news") else plain
