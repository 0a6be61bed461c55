"""Making proposals, and telling which of them still stand."""

from collections.abc import Iterable

from shoal.model.folders import TOP, UNSORTED
from shoal.model.items import Item
from shoal.model.library import Changes, Library
from shoal.model.proposals import Effect, Proposal, Why, proposal_key

_RANKS = {why: rank for rank, why in enumerate(Why)}


def propose(library: Library, proposals: Iterable[Proposal]) -> Changes:
    """Each replaces the subject's earlier one of its kind, unless the person refused that."""
    return Changes(proposals={p.key: p for p in proposals if not was_refused(library, p)})


def was_refused(library: Library, proposal: Proposal) -> bool:
    """To refuse merging one thing into another is also to refuse the reverse."""
    why, subject = proposal.why, proposal.subject
    if why.effect in (Effect.MERGE_LINKS, Effect.MERGE_FOLDERS):
        reverse = library.proposals.get(proposal_key(why, proposal.target))
        if reverse and reverse.refused and reverse.target == subject:
            return True
    return is_refused(library, why, subject, proposal.source)


def is_refused(library: Library, why: Why, subject: str, source: str) -> bool:
    """A refusal holds for as long as its subject stays where it was."""
    earlier = library.proposals.get(proposal_key(why, subject))
    return earlier is not None and earlier.refused and earlier.source == source


def withdraw(library: Library, keys: Iterable[str]) -> Changes:
    """Take back these proposals, where they exist. Refusals stay."""
    found = (library.proposals.get(key) for key in keys)
    return Changes(proposals={each.key: None for each in found if each and not each.refused})


def stands(library: Library, proposal: Proposal) -> bool:
    """Whether all that it speaks of is still there, and where it was."""
    why, groups = proposal.why, library.groups
    if why.is_about_folder:
        group = groups.get(proposal.subject)
        is_in_place = group is not None and group.above == proposal.source
    elif why.effect is Effect.MOVE_LINK:
        filing = library.filings.get(proposal.subject)
        is_in_place = filing is not None and filing.group == proposal.source
        if filing and why == Why.DOUBTFUL:
            is_in_place &= not filing.by_person and (filing.doubtful or filing.group == UNSORTED)
    else:
        item = library.items.get(proposal.subject)
        if item is None or why.effect is not Effect.MERGE_LINKS:
            return item is not None
        return proposal.target in library.items and not (proposal.safe and item.edited)
    return is_in_place and (proposal.target == TOP or proposal.target in groups)


def open_proposals(library: Library) -> list[Proposal]:
    """Those that wait for an answer. An item or a group has one at a time, the weightiest."""
    waiting = [p for p in library.proposals.values() if not p.refused and stands(library, p)]
    waiting += (p for p in doubts(library) if not _is_recorded(library, p))
    waiting.sort(key=lambda proposal: _RANKS[proposal.why], reverse=True)
    return list({proposal.subject: proposal for proposal in waiting}.values())


def doubts(library: Library) -> list[Proposal]:
    """Doubtful and unsorted filings are proposals as they stand, with or without a record."""
    return [
        Proposal(Why.DOUBTFUL, key, 0.0, source=filing.group, target=filing.group)
        for key, filing in library.filings.items()
        if (filing.doubtful or filing.group == UNSORTED)
        and not filing.by_person
        and is_worth_filing(library.items[key])
    ]


def is_worth_filing(item: Item) -> bool:
    """Headlines come and go, so nobody is asked about them."""
    return item.kind != "entry" or item.starred


def _is_recorded(library: Library, doubt: Proposal) -> bool:
    record = library.proposals.get(doubt.key)
    return record is not None and stands(library, record)
