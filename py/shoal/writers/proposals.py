"""An item's open proposal, as the JSON Lines export gives it."""

from shoal.model.library import Library
from shoal.model.open_proposals import open_proposals
from shoal.model.proposals import ABOUT_GROUPS, REFILINGS, Why
from shoal.model.tree import Tree


def proposal_fields(library: Library, tree: Tree) -> dict[str, dict[str, object]]:
    """By item. Every proposed move is a "stray"; doubt has a field of its own."""
    return {
        proposal.subject: {"why": Why.STRAY, "to": [*tree.names(proposal.target), *proposal.path]}
        if proposal.why in REFILINGS
        else {"why": proposal.why}
        for proposal in open_proposals(library)
        if proposal.why not in ABOUT_GROUPS and proposal.why != Why.DOUBTFUL
    }
