"""The main pipeline. A first import, a later one and Re-cluster differ only in what is missing."""

from collections import Counter

from msgspec.structs import replace

from shoal.engine.groups.assign import file_items
from shoal.engine.groups.filing import Filing, filed
from shoal.engine.groups.names import name_again
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library
from shoal.engine.map.cards import place_cards
from shoal.engine.session import Session
from shoal.model.folders import MAIN, TOOLBAR, TOP, lineage
from shoal.model.library import Changes, Library
from shoal.protocol.jobs.groups import ORGANISE
from shoal.tree.bins import in_bins
from shoal.tree.groups import Tree


async def organise(session: Session, draft: Library) -> None:
    """Give every item a group and a card, and every group a name. What exists stays."""
    progress, start = session.host.progress, draft.copy()
    is_mostly_afresh = 2 * len(draft.filings) < len(draft.items)
    progress("Weighing the words", 0.15)
    library_index = await index_library(session, draft, refit=is_mostly_afresh)
    progress("Finding the topics", 0.45)
    await name_again(session, library_index, draft)
    if len(draft.filings) < len(draft.items):
        draft.apply(await file_items(session, library_index, _without_toolbar_and_bin(draft)))
        draft.apply(_in_their_order(draft, start, session.library))
    draft.apply(_in_their_roots(draft, start))
    progress("Placing the cards", 0.8)
    draft.apply(place_cards(library_index, draft, session.library.cards))


@handles(ORGANISE)
async def organise_after(session: Session, changes: Changes) -> Changes:
    draft = session.library.copy()
    draft.apply(changes)
    await organise(session, draft)
    return draft.changes_from(session.library)


def _without_toolbar_and_bin(draft: Library) -> Library:
    """Nothing is filed in either. The toolbar holds what the person uses most, on any topic."""
    if not (closed := in_bins(draft) | (draft.groups.keys() & {TOOLBAR})):
        return draft
    rest, tree = draft.copy(), Tree(draft)
    there = (key for group in closed for key in tree.filed[group])
    rest.apply(filed(rest, dict.fromkeys(there, Filing(MAIN, "person"))))
    rest.apply(Changes(folders=dict.fromkeys(closed)))
    return rest


def _in_their_order(draft: Library, start: Library, earlier: Library) -> Changes:
    """A group that Re-cluster has made again goes where the person had it among its siblings."""
    again = (draft.groups.keys() - start.groups.keys()) & earlier.groups.keys()
    ordered = (earlier.groups[key] for key in again if earlier.groups[key].order)
    return Changes(folders={g.id: replace(draft.groups[g.id], order=g.order) for g in ordered})


def _in_their_roots(draft: Library, start: Library) -> Changes:
    """A group that has come to the top goes to the root that most of its links were in."""
    changes = Changes()
    if start.folders.keys().isdisjoint([TOOLBAR, "menu", "other"]):
        return changes
    tree = Tree(draft)
    for group in map(draft.groups.__getitem__, tree.children[TOP]):
        if group.id not in start.groups or start.groups[group.id].above != TOP:
            homes = Counter(
                e.parent for k in tree.members(group.id) for e in start.entries_of(k)[:1]
            )
            roots: Counter[str] = Counter()
            for parent, count in homes.items():
                roots[lineage(start.folders, parent)[0]] += count
            root = max(sorted(roots), key=roots.__getitem__, default=MAIN)
            if root in (TOOLBAR, "menu", "other"):
                changes.folders[group.id] = replace(group, parent=root)
    return changes
