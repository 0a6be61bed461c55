"""Proposals to file a link elsewhere, or to confirm where it is."""

from collections.abc import Iterator, Sequence

from shoal.engine.groups.suggestions import likeliest, strays
from shoal.engine.review.survey import FolderSurvey
from shoal.model.proposals import Proposal, Why
from shoal.tree.open_proposals import doubts

CHOICES = 4  # the group that is proposed, and three others
LEAST_SUPPORT = 0.1  # for a guess that is worth showing
SWAYING = 0.5  # the support from which another group is proposed in place of the present one


def stray_links(survey: FolderSurvey) -> Iterator[Proposal]:
    """What the person moved in Shoal is where they want it."""
    library, index = survey.library, survey.index
    asked = [key for key in index.ids if survey.is_as_imported(key)]
    found = strays(index, library, asked, survey.no_homes)
    choices = likeliest(index, library, [stray.item for stray in found], survey.no_homes, CHOICES)
    for key, group, sureness in found:
        if all(entry.parent != group for entry in library.entries_of(key)):
            source = library.filings[key].group
            others = other_groups(choices[key], group, source)
            yield Proposal(Why.STRAY, key, round(sureness, 2), "", source, group, others=others)


def doubtful_filings(survey: FolderSurvey) -> Iterator[Proposal]:
    """Judged by all that is filed now, so each answer improves the guesses that are left."""
    waiting = {doubt.subject: doubt.source for doubt in doubts(survey.library)}
    found = likeliest(survey.index, survey.library, sorted(waiting), survey.no_homes, CHOICES)
    for key, choices in found.items():
        source = waiting[key]
        target, support = choices[0] if choices else (source, 0.0)
        if source and (support < SWAYING or target == source):
            target, support = source, dict(choices).get(source, 0.0)
        elif support < LEAST_SUPPORT:
            target, support = source, 0.0
        reason = "" if target else "Too little to go on"
        others = other_groups(choices, target)
        yield Proposal(Why.DOUBTFUL, key, round(support, 2), reason, source, target, others=others)


def other_groups(choices: Sequence[tuple[str, float]], *known: str) -> tuple[str, ...]:
    return tuple(group for group, _ in choices if group not in known)
