"""Answering proposals, and taking refusals back."""

from collections.abc import Iterable

from msgspec.structs import replace

from shoal.model.folders import UNSORTED
from shoal.model.library import Changes
from shoal.model.proposals import Proposal, Why
from shoal.tree.accepting import carry_out
from shoal.tree.draft import TreeDraft, drafted
from shoal.tree.moving import file_entries
from shoal.tree.open_proposals import Relevance


@drafted
def answer(
    draft: TreeDraft, accepted: Iterable[Proposal], refused: Iterable[Proposal], now: int
) -> None:
    """A refusal moves nothing, except that a doubtful filing is taken back."""
    for each in filter(None, map(Relevance(draft.library).now, refused)):
        if each.why == Why.DOUBTFUL:
            file_entries(draft, [draft.library.filings[each.subject]], UNSORTED)
            each = replace(each, source=UNSORTED)
        draft.apply(Changes(proposals={each.key: replace(each, refused=True)}))
    carry_out(draft, accepted, now)


@drafted
def forget_refusals(draft: TreeDraft, refusals: Iterable[Proposal]) -> None:
    """Each is proposed again, but no longer as safe."""
    library = draft.library
    for each in filter(None, map(Relevance(library).now, refusals)):
        if each.why == Why.DOUBTFUL:
            draft.put(replace(library.filings[each.subject], placed="shoal"))
        draft.apply(Changes(proposals={each.key: replace(each, refused=False, safe=False)}))
