"""How many of the less clear moves are worth proposing."""

from typing import NamedTuple

from shoal.model.proposals import Proposal

LET_IN = 5  # for each clear move beyond the usual number


class Move(NamedTuple):
    proposal: Proposal
    sureness: float
    is_clear: bool


def credible(moves: list[Move], usual: float) -> list[Proposal]:
    """The clear moves, and as many others, surest first, as those give reason to believe.

    Where nearly all is in its place, a link that only looks misplaced is mostly there on purpose,
    and a `usual` number look clearly so. Many more than that show that links did go astray.
    """
    clear = sum(move.is_clear for move in moves)
    ranked = sorted(moves, key=lambda move: (not move.is_clear, -move.sureness))
    return [move.proposal for move in ranked[: clear + round(LET_IN * max(clear - usual, 0))]]
