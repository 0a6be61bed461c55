"""An item's open proposal, as the JSON Lines export gives it."""

from shoal.model.folders import TOOLBAR
from shoal.model.library import Library
from shoal.model.proposals import Effect, Proposal, Why
from shoal.tree.groups import Tree
from shoal.tree.open_proposals import open_proposals


def proposal_fields(library: Library, tree: Tree) -> dict[str, dict[str, object]]:
    """By item. Every proposed move is a "stray"; doubt has a field of its own."""
    asked = (p for p in open_proposals(library) if p.why.is_about_item and p.why != Why.DOUBTFUL)
    return {p.subject: _field(tree, p) for p in asked}


def _field(tree: Tree, proposal: Proposal) -> dict[str, object]:
    if proposal.why.effect is not Effect.MOVE_LINK:
        return {"why": proposal.why}
    above = [] if proposal.target == TOOLBAR else tree.names(proposal.target)
    return {"why": Why.STRAY, "to": [*above, *proposal.path]}
