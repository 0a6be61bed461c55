"""Making proposals, and telling which of them still stand."""

from collections.abc import Iterable

from shoal.model.groups import TOP
from shoal.model.library import Changes, Library
from shoal.model.proposals import ABOUT_GROUPS, REFILINGS, Proposal, Why


def propose(library: Library, proposals: Iterable[Proposal]) -> Changes:
    """Each replaces the subject's earlier one of its kind, unless the person refused that."""
    changes = Changes()
    for proposal in proposals:
        earlier = library.proposals.get(proposal.key)
        if not (earlier and earlier.refused and earlier.source == proposal.source):
            changes.proposals[proposal.key] = proposal
    return changes


def withdraw(library: Library, keys: Iterable[str]) -> Changes:
    """Take back these proposals, where they exist. Refusals stay."""
    found = (library.proposals.get(key) for key in keys)
    return Changes(proposals={each.key: None for each in found if each and not each.refused})


def stands(library: Library, proposal: Proposal) -> bool:
    """Whether all that it speaks of is still there, and where it was."""
    why, groups = proposal.why, library.groups
    if why in ABOUT_GROUPS:
        group = groups.get(proposal.subject)
        is_in_place = group is not None and group.parent == proposal.source
    elif why in REFILINGS:
        filing = library.filings.get(proposal.subject)
        is_in_place = filing is not None and filing.group == proposal.source
    else:
        items = library.items
        return proposal.subject in items and (why != Why.DUPLICATE or proposal.target in items)
    return is_in_place and (proposal.target == TOP or proposal.target in groups)


def open_proposals(library: Library) -> list[Proposal]:
    return [p for p in library.proposals.values() if not p.refused and stands(library, p)]
