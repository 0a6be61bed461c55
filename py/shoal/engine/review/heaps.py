"""Sorting the links of folders that have no topic."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from shoal.engine.groups.assign import group_apart
from shoal.engine.groups.classify import SURE
from shoal.engine.groups.names import name_groups
from shoal.engine.groups.suggestions import likeliest
from shoal.engine.review.filings import CHOICES, other_groups
from shoal.engine.review.survey import FolderSurvey
from shoal.engine.session import Session
from shoal.model.groups import TOP
from shoal.model.heaps import HeapName
from shoal.model.open_proposals import is_refused
from shoal.model.proposals import Proposal, Why
from shoal.model.tree import Tree
from shoal.numerics.arrays import unit_rows

LIKELY = 0.3  # the support from which a folder is proposed for a link
AT_HOME = 0.45  # a link's cosine to the rest of a new folder, from which it is sure to belong


async def heap_links(session: Session, survey: FolderSurvey) -> list[Proposal]:
    """Into the folders that there are, and what fits none into new ones beside the heap."""
    library = survey.library
    heap_of = {
        key: heap
        for heap in survey.heaps
        for key in survey.tree.filed[heap]
        if survey.is_as_imported(key) and not is_refused(library, Why.HEAP, key, heap)
    }
    found = likeliest(survey.index, library, sorted(heap_of), survey.no_homes, CHOICES)
    best = {key: choices[0] for key, choices in found.items() if choices}
    proposals = {
        key: Proposal(Why.HEAP, key, support, target=group, safe=support >= SURE)
        for key, (group, support) in best.items()
        if support >= LIKELY
    }
    homes = library.groups.keys() - survey.no_homes
    for key in found:
        if home := next((p.folder for p in library.items[key].places if p.folder in homes), None):
            proposals[key] = Proposal(Why.HEAP, key, 1, "It is there too", target=home, safe=True)
    rest = [key for key in found if key not in proposals or not proposals[key].safe]
    for proposal in await _new_folders(session, survey, rest):
        key = proposal.subject
        if proposal.safe or key not in proposals:
            proposals[key] = replace(proposal, target=_home_of(survey, heap_of[key]))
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


async def _new_folders(session: Session, survey: FolderSurvey, keys: list[str]) -> list[Proposal]:
    if not keys:
        return []
    draft = survey.library.copy()
    draft.apply(founded := group_apart(survey.index, draft, keys))
    draft.apply(await name_groups(session, survey.index, draft))
    tree = Tree(draft)
    return [
        Proposal(Why.HEAP, key, fit, path=tuple(tree.names(group)), safe=fit >= AT_HOME)
        for group in sorted(founded.groups)
        for key, fit in _fits(survey, tree.filed[group])
    ]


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
