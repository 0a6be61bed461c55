"""An item's open proposal, as the JSON Lines export gives it."""

from shoal.model.library import Library
from shoal.model.proposals import Effect, Why
from shoal.tree.groups import Tree
from shoal.tree.open_proposals import open_proposals


def proposal_fields(library: Library, tree: Tree) -> dict[str, dict[str, object]]:
    """By item. Every proposed move is a "stray"; doubt has a field of its own."""
    return {
        proposal.subject: {"why": Why.STRAY, "to": [*tree.names(proposal.target), *proposal.path]}
        if proposal.why.effect is Effect.MOVE_LINK
        else {"why": proposal.why}
        for proposal in open_proposals(library)
        if not proposal.why.is_about_folder and proposal.why != Why.DOUBTFUL
    }
