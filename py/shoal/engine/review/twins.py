"""Two folders for one topic."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from shoal.engine.review.fit import Fit
from shoal.engine.review.survey import FolderSurvey
from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.name import Glossary
from shoal.model.proposals import Proposal, Why
from shoal.numerics.arrays import Floats

ALIKE = 0.7  # the cosine between two folders' links over that within them, for one topic
FEWEST_COMPARED = 3  # links in each
FAINT = 0.1  # the cosine within a folder, below which it has no topic to share
MOST_NAMESAKES = 3  # more are a scheme, such as "Docs" in every project
_COPY = re.compile(r"\s*(?:\(\d\)|[-(]?\s*\bcopy\)?)$", re.IGNORECASE)
_SPACING = re.compile(r"(?<!\d)[\s_-]+|[\s_-]+(?!\d)")  # "Week 1-2" is not "Week 12"


def spelt(name: str) -> str:
    return _SPACING.sub("", name.casefold())


async def twin_folders(survey: FolderSurvey, fit: Fit) -> list[Proposal]:
    """The smaller merges into the larger, and no folder that is merged takes another in."""
    tree, glossary = survey.tree, await fit.glossary()
    namesakes = defaultdict[object, list[str]](list)
    for group in survey.folders:
        if not survey.name_kinds[group]:
            namesakes[_topic(glossary, tree.name(group))].append(group)
    found: dict[str, Proposal] = {}
    around = set[str]()  # the folders that take another in, and those around them
    for groups in namesakes.values():
        groups.sort(key=lambda group: (-tree.size(group), survey.depth(group)))
        for taker, giver in _pairs(survey, groups):
            is_free = giver not in around and found.keys().isdisjoint([giver, *tree.paths[taker]])
            if is_free and (twins := _twins(survey, fit, giver, taker)):
                found[giver] = twins
                around.update(tree.paths[taker])
    return list(found.values())


def _topic(glossary: Glossary, name: str) -> object:
    """Equal for "JS" and "JavaScript", for "Recipe" and "Recipes", and for "Art" and "Art (2)"."""
    heading = glossary.name(bare := _COPY.sub("", name)).heading
    return spelt(bare).removesuffix("s") if heading == NO_HEADING else heading


def _pairs(survey: FolderSurvey, groups: list[str]) -> Iterator[tuple[str, str]]:
    if len(groups) <= MOST_NAMESAKES:
        yield from combinations(groups, 2)
        return
    firsts: dict[tuple[str, str], str] = {}
    for group in groups:
        spot = survey.above(group), spelt(survey.tree.name(group))
        if (first := firsts.setdefault(spot, group)) != group:
            yield first, group


def _twins(survey: FolderSurvey, fit: Fit, giver: str, taker: str) -> Proposal | None:
    tree, above = survey.tree, survey.above(giver)
    names = tree.name(giver), tree.name(taker)
    is_namesake, is_beside = spelt(names[0]) == spelt(names[1]), above == survey.above(taker)
    if is_namesake and is_beside:
        is_safe = survey.root(giver) == survey.root(taker)
        return Proposal(Why.TWIN, giver, above, taker, "The same name, side by side", safe=is_safe)
    if is_namesake and above == taker:
        return Proposal(Why.TWIN, giver, above, taker, "Inside a folder of the same name")
    is_series = all(map(_COPY.search, names))
    is_nested = taker in tree.paths[giver] or giver in tree.paths[taker]
    if is_series or is_nested or survey.deepens(giver, taker):
        return None
    # Under another name a folder means something else, as "Bach > Piano" does.
    topics = [survey.topical.intersection(tree.paths[g][:-1]) for g in (giver, taker)]
    is_qualified = topics[0] not in (topics[1], set())
    vectors = [fit.vectors(tree.members(group)) for group in (giver, taker)]
    if is_qualified or min(map(len, vectors)) < FEWEST_COMPARED or _alike(*vectors) < ALIKE:
        return None
    return Proposal(Why.TWIN, giver, above, taker, "A like name, and like links")


def _alike(one: Floats, other: Floats) -> float:
    """Near 1 if the links of either could be the other's."""
    sums, sizes = [each.sum(axis=0) for each in (one, other)], [len(one), len(other)]
    within = max((np.dot(s, s) - n) / (n * (n - 1)) for s, n in zip(sums, sizes, strict=True))
    return float(np.dot(*sums) / (sizes[0] * sizes[1]) / max(within, FAINT))
