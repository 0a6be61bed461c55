"""Changes that leave the worker something to group afresh."""

from shoal.model.library import Changes, Library
from shoal.model.tree import Tree


def lift_all(library: Library) -> Changes:
    """For Re-cluster. What the person made, corrected or latched stays."""
    corrected = {filing.group for filing in library.filings.values() if filing.by_person}
    made = {group.id for group in library.groups.values() if group.by_person}
    paths = Tree(library).paths
    kept = {step for group_id in corrected | made for step in paths[group_id]}
    return Changes(
        groups=dict.fromkeys(library.groups.keys() - kept),
        filings={key: None for key, filing in library.filings.items() if not filing.by_person},
        cards={key: None for key, card in library.cards.items() if not card.latched},
    )
