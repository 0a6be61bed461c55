"""Sorting the links of folders that have no topic."""

from collections.abc import Iterator, Set

import numpy as np
from msgspec.structs import replace

from shoal.engine.groups.classify import SURE, filed_items
from shoal.engine.groups.filing import Filing, filed
from shoal.engine.groups.new_groups import grow_groups
from shoal.engine.groups.suggestions import likeliest
from shoal.engine.review.filings import CHOICES, other_groups
from shoal.engine.review.survey import FolderSurvey
from shoal.engine.session import Session
from shoal.language.folder_names import HeapName
from shoal.model.folders import TOP
from shoal.model.proposals import Proposal, Why
from shoal.numerics.arrays import unit_rows
from shoal.tree.groups import Tree
from shoal.tree.open_proposals import is_refused

LIKELY = 0.3  # the support from which a folder is proposed for a link
CERTAIN = 0.8  # and for one in a heap such as "Tools", whose name may mean something to its owner
AT_HOME = 0.45  # a link's cosine to the rest of a new folder, from which it is sure to belong
SMALLEST_FOLDER = 5


async def heap_links(session: Session, survey: FolderSurvey) -> list[Proposal]:
    """Where each link would be filed if it were loose: in a folder that there is, or a new one."""
    library = survey.library
    heap_of = {
        key: heap
        for heap in survey.heaps
        for key in survey.tree.filed[heap]
        if survey.is_as_imported(key) and not is_refused(library, Why.HEAP, key, heap)
    }
    if not heap_of:
        return []
    found = likeliest(survey.index, library, sorted(heap_of), survey.no_homes, CHOICES)
    unnamed = {key for key, heap in heap_of.items() if survey.name_kinds[heap]}
    proposals = {
        key: Proposal(Why.HEAP, key, support, target=group, safe=support >= SURE)
        for key, choices in found.items()
        for group, support in choices[:1]
        if support >= (LIKELY if key in unnamed else CERTAIN)
    }
    for proposal in await _new_folders(session, survey, unnamed):
        key = proposal.subject
        if proposal.safe or not (key in proposals and proposals[key].safe):
            target = proposal.target or _home_of(survey, heap_of[key])
            proposals[key] = replace(proposal, target=target)
    homes = library.groups.keys() - survey.no_homes
    for key in found:
        if home := next((e.parent for e in library.entries_of(key) if e.parent in homes), None):
            proposals[key] = Proposal(Why.HEAP, key, 1, "It is there too", target=home, safe=True)
    return [
        replace(
            proposal,
            sureness=round(proposal.sureness, 2),
            source=heap_of[key],
            others=other_groups(found[key], *(() if proposal.path else (proposal.target,))),
            safe=proposal.safe and _may_leave(survey, heap_of[key], proposal.target),
        )
        for key, proposal in proposals.items()
    ]


async def _new_folders(session: Session, survey: FolderSurvey, keys: Set[str]) -> list[Proposal]:
    """Without their own subgroups, which can be proposed once a folder has grown."""
    if len(keys) < SMALLEST_FOLDER:
        return []
    index, library, draft = survey.index, survey.library, survey.library.copy()
    examples = {k: g for k, g in filed_items(library).items() if g not in survey.no_homes}
    draft.apply(filed(draft, dict.fromkeys(keys, Filing())))
    founded, filings = await grow_groups(session, index, draft, keys, examples)
    draft.apply(founded)
    draft.apply(filed(draft, filings))
    tree, new = Tree(draft), founded.folders.keys() - library.folders.keys()
    topics = {g for g in new if not draft.groups[g].is_area}
    tops = [g for g in sorted(topics) if topics.isdisjoint(tree.paths[g][:-1])]
    members = {g: [key for key in tree.members(g) if key in keys] for g in tops}
    members = {g: held for g, held in members.items() if len(held) >= SMALLEST_FOLDER}
    proposals = []
    for group, held in members.items():
        homes = (
            g for g in reversed(tree.paths[group]) if g not in new and g not in survey.no_homes
        )
        target, name = next(homes, TOP), tree.name(group)
        proposals += [
            Proposal(Why.HEAP, key, fit, target=target, path=(name,), safe=fit >= AT_HOME)
            for key, fit in _fits(survey, held)
        ]
    return proposals


def _fits(survey: FolderSurvey, keys: list[str]) -> Iterator[tuple[str, float]]:
    """Each item's cosine to the mean of the others."""
    vectors = survey.index.vectors[survey.index.rows_of(keys)][:, :-1]
    others = unit_rows(vectors.sum(axis=0) - vectors)
    return zip(keys, np.einsum("ij,ij->i", vectors, others).tolist(), strict=True)


def _home_of(survey: FolderSurvey, heap: str) -> str:
    """The nearest folder above the heap that is named for a topic."""
    above = reversed(survey.tree.paths[heap][:-1])
    return next((group for group in above if group not in survey.no_homes), TOP)


def _may_leave(survey: FolderSurvey, heap: str, target: str) -> bool:
    """Without a look, a link leaves only a mere heap, and stays within the topic around it."""
    kinds = [survey.name_kinds.get(group) for group in survey.tree.paths[heap]]
    is_mere_heap = kinds[-1] is not None and HeapName.PURPOSE not in kinds
    return is_mere_heap and _home_of(survey, heap) in (TOP, *survey.tree.paths[target])
