"""Bringing the proposals up to date with the library."""

from collections.abc import Iterable, Iterator, Set

from msgspec.structs import replace

from shoal.engine.library_index import index_library
from shoal.engine.review.clutter import chains, empty_folders, scatters
from shoal.engine.review.copies import Overlaps, binned_links, copied_folders, old_imports, repeats
from shoal.engine.review.duplicates import duplicates
from shoal.engine.review.filings import doubtful_filings, stray_links
from shoal.engine.review.fit import Fit
from shoal.engine.review.heaps import find_heaps, heap_links
from shoal.engine.review.junk import junk
from shoal.engine.review.survey import FolderSurvey
from shoal.engine.review.twins import twin_folders
from shoal.engine.session import Session
from shoal.model.library import Changes, Library
from shoal.model.proposals import Proposal, Why
from shoal.tree.accepting import carry_out
from shoal.tree.draft import TreeDraft
from shoal.tree.open_proposals import Relevance, propose, was_refused, withdraw


async def find_proposals(session: Session, library: Library, *, in_full: bool = False) -> Changes:
    """In full, it also weighs Shoal's doubts about its own filing. Every item must be filed."""
    found = [*duplicates(library), *junk(library)]
    has_folders = any(group.is_imported for group in library.groups.values())
    if has_folders or in_full:
        fit, survey = Fit(session, await index_library(session, library)), FolderSurvey(library)
        found += await _repairs(survey, fit, found) if has_folders else []
        found += doubtful_filings(library, fit, survey.topical) if in_full else []
    sought = ("import", "review") if in_full else ("import",)
    kinds = {why for why in Why if why.sought in sought}
    return _in_place_of(library, kinds, _no_safer(library, found) if in_full else found)


async def _repairs(first: FolderSurvey, fit: Fit, doubles: Iterable[Proposal]) -> list[Proposal]:
    """Each stage sees the tree as the earlier ones would leave it, so no link is sent to a copy."""
    library, survey, found = first.library, first, list[Proposal]()

    def after(proposals: Iterable[Proposal]) -> FolderSurvey:
        if not (wanted := [*_as_in(library, proposals)]):
            return survey
        found.extend(wanted)
        carry_out(draft := TreeDraft(survey.library.copy()), wanted, 0)
        return FolderSurvey(draft.library)

    overlaps = Overlaps(survey, {each.subject: each.target for each in doubles if each.target})
    imports = old_imports(survey, overlaps)
    survey = after([*binned_links(survey), *empty_folders(survey)])
    survey = after(copied_folders(first, overlaps, imports))
    survey = after(repeats(survey, imports))
    survey = after(await twin_folders(survey, fit))
    found += _as_in(library, [*chains(survey), *scatters(survey)])

    heaps, tree = find_heaps(survey, fit), survey.tree
    homes = survey.topical - {each.subject for each in found if each.why == Why.SCATTER}
    # What the person moved in Shoal, or filed twice, is where they want it.
    asked = {
        key
        for key, home in survey.library.filings.items()
        if home.placed == "given" and len(library.entries_of(key)) == 1
    }
    in_heaps = [key for heap in heaps for key in tree.filed[heap] if key in asked]
    moves = await stray_links(survey, fit, homes, asked)
    moves += await heap_links(survey, fit, homes, in_heaps)
    return found + [replace(each, source=library.filings[each.subject].group) for each in moves]


def _as_in(library: Library, proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    """Those that can be accepted in the library as it is, without the earlier stages."""
    relevance = Relevance(library)
    return (each for each in proposals if relevance.now(each) and not was_refused(library, each))


def _no_safer(library: Library, found: Iterable[Proposal]) -> Iterator[Proposal]:
    """Only an import marks a proposal as safe. Otherwise Accept all would feed on its own moves."""
    for each in found:
        known = library.proposals.get(each.key)
        was_safe = known is not None and known.safe and known.target == each.target
        yield each if was_safe or not each.safe else replace(each, safe=False)


def _in_place_of(library: Library, kinds: Set[Why], found: Iterable[Proposal]) -> Changes:
    known = library.proposals
    changes = withdraw(library, (key for key, old in known.items() if old.why in kinds))
    changes.update(propose(library, found))
    return Changes(proposals={k: p for k, p in changes.proposals.items() if known.get(k) != p})
