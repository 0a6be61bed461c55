"""Proposals to file a link elsewhere, or to confirm where it is."""

from collections.abc import Iterator, Sequence, Set

from shoal.engine.groups.classify import SURE, Guess
from shoal.engine.groups.suggestions import classifier_without, likeliest
from shoal.engine.review.credence import Move, credible
from shoal.engine.review.fit import Fit
from shoal.engine.review.survey import FolderSurvey
from shoal.groups.names.truth import TRUE
from shoal.model.library import Library
from shoal.model.proposals import Proposal, Why
from shoal.tree.open_proposals import doubts

CHOICES = 4  # the group that is proposed, and three others
LEAST_SUPPORT = 0.1  # for a guess that is worth showing
SWAYING = 0.5  # the support from which another group is proposed in place of the present one
FEWEST_MATES = 2  # beside a clear stray. A smaller folder may have been made for it
# A stray is clear if it is this sure, its folders' names have less than this chance, and no link
# beside it has this cosine to it.
CLEAR, FALSE, RELATED = 0.7, 0.15, 0.22
USUAL_STRAYS = 0.002  # the share of a tidy tree's links that look like clear strays


async def stray_links(
    survey: FolderSurvey, fit: Fit, homes: Set[str], asked: Set[str]
) -> list[Proposal]:
    """Its like are elsewhere, under a name that is true of it, and none on its own way is."""
    library, tree = survey.library, survey.tree
    classifier = classifier_without(fit.index, library, library.groups.keys() - homes)
    sureness = classifier.strays(sorted(asked))
    found = classifier.likeliest(list(sureness), CHOICES)
    ways = {
        key: _apart(tree.paths[tree.group_of(key)], tree.paths[guesses[0].group])
        for key, guesses in found.items()
        if guesses
    }
    truths = await fit.truths(
        [(k, tree.name(g)) for k, (own, to) in ways.items() for g in own + to]
    )
    moves = []
    for key, (own, other) in ways.items():
        at_home = max((truths[key, tree.name(group)] for group in own), default=1)
        true = [g for g in other if g in homes and truths[key, tree.name(g)] >= TRUE]
        mates = [mate for mate in tree.filed[tree.group_of(key)] if mate != key]
        if at_home < TRUE and true and mates:
            target = other[-1] if found[key][0].votes >= SURE else true[-1]
            others = other_groups(found[key], own[-1], target)
            proposal = Proposal(Why.STRAY, key, own[-1], target, others=others)
            is_odd = len(mates) >= FEWEST_MATES and fit.nearness(key, mates) < RELATED
            is_clear = is_odd and at_home < FALSE and sureness[key] >= CLEAR
            moves.append(Move(proposal, sureness[key], is_clear))
    return credible(moves, USUAL_STRAYS * len(asked))


def doubtful_filings(library: Library, fit: Fit, homes: Set[str]) -> Iterator[Proposal]:
    """Judged by all that is filed now, so each answer improves the guesses that are left."""
    waiting, without = {d.subject: d.source for d in doubts(library)}, library.groups.keys() - homes
    for key, guesses in likeliest(fit.index, library, sorted(waiting), without, CHOICES).items():
        target = source = waiting[key]
        if guesses and guesses[0].support >= (SWAYING if source else LEAST_SUPPORT):
            target = guesses[0].group
        yield Proposal(Why.DOUBTFUL, key, source, target, others=other_groups(guesses, target))


def other_groups(guesses: Sequence[Guess], *known: str) -> tuple[str, ...]:
    return tuple(guess.group for guess in guesses if guess.group not in known)


def _apart(one: tuple[str, ...], other: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Two paths, without the steps that they share."""
    return [step for step in one if step not in other], [step for step in other if step not in one]
