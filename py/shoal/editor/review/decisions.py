"""Proposals gathered into the decisions that a person would make."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from shoal.model.folders import MAIN, TOOLBAR, lineage
from shoal.model.library import Library
from shoal.model.proposals import Effect, Proposal, Why

OWN_ROW = 4  # links that go the same way, from which they are a decision of their own
ONTO, OFF = "onto", "off"


class Decision(Struct, frozen=True):
    key: str
    why: Why
    proposals: list[Proposal]

    @property
    def gain(self) -> int:
        return sum(each.gain for each in self.proposals)


def decisions(
    library: Library, proposals: Iterable[Proposal], apart: Iterable[str] = ()
) -> list[Decision]:
    """Largest gain first. Those with keys in `apart` stay their own, however small they get."""
    keyed = [(f"{each.why}/{_matter(library, each)}", each) for each in proposals]
    sizes, own = Counter(key for key, _ in keyed), set(apart)
    gathered = defaultdict[str, list[Proposal]](list)
    for key, each in keyed:
        is_pooled = each.why.effect is Effect.MOVE_LINK and sizes[key] < OWN_ROW and key not in own
        gathered[f"{each.why}/" if is_pooled else key].append(each)
    found = (Decision(key, parts[0].why, parts) for key, parts in gathered.items())
    return sorted(found, key=lambda decision: (-decision.gain, decision.key))


def toolbar_crossing(library: Library, proposal: Proposal) -> str:
    """ONTO or OFF, if what a folder holds would come onto the toolbar or leave it."""
    if proposal.why.effect not in (Effect.MERGE_COPY, Effect.MERGE_FOLDERS):
        return ""
    was, goes = (lineage(library.folders, key)[0] for key in (proposal.subject, proposal.target))
    return "" if was == goes else {goes: ONTO, was: OFF}.get(TOOLBAR, "")


def _matter(library: Library, proposal: Proposal) -> object:
    """What the proposals of one decision have in common, besides their kind."""
    match proposal.why:
        case Why.HEAP:
            return proposal.source
        case Why.STRAY:
            return proposal.source, proposal.target
        case Why.SIMILAR | Why.DOUBTFUL:
            return "to", proposal.target
        case Why.COPY:
            around = lineage(library.folders, proposal.source or MAIN)[:2]
            return around, toolbar_crossing(library, proposal)
        case _:
            return toolbar_crossing(library, proposal)
