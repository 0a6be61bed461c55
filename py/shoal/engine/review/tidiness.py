"""A few figures that say how tidy the bookmarks' tree is."""

from shoal.engine.review.survey import FolderSurvey
from shoal.language.folder_names import HeapName
from shoal.model.folders import TOOLBAR, TOP, UNSORTED
from shoal.model.library import Library
from shoal.model.proposals import Why
from shoal.protocol.jobs.review import Tidiness
from shoal.tree.open_proposals import Relevance


def tidiness(library: Library) -> Tidiness:
    """Loose links are in no folder or in a heap. Repeats are a page's entries beyond its first."""
    survey, items = FolderSurvey(library), library.items
    tree, heaps = survey.tree, {g for g, k in survey.name_kinds.items() if k == HeapName.CATCH_ALL}
    links = [e for e in library.entries.values() if e.item and items[e.item].kind == "bookmark"]
    folders = set(tree.below(TOP)) - {TOOLBAR}
    used = {step for group, held in tree.listed.items() if held for step in tree.paths[group]}
    doubles = (each for each in library.proposals.values() if each.why == Why.DUPLICATE)
    spelt_twice = sum(map(bool, map(Relevance(library).now, doubles)))
    return Tidiness(
        folders=len(folders),
        empty=len(folders - used),
        repeats=len(links) - len({entry.item for entry in links}) + spelt_twice,
        loose=sum(entry.group == UNSORTED or entry.parent in heaps for entry in links),
        depth=max(map(survey.depth, folders), default=0),
    )
