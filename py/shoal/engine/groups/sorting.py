"""Sort by topic: new folders in place of those that one folder holds, or of all."""

from msgspec.structs import replace

from shoal.engine.groups.new_groups import group_under
from shoal.engine.handlers import handles
from shoal.engine.library_index import index_library
from shoal.engine.organise import organise
from shoal.engine.session import Session
from shoal.model.errors import RefusalError
from shoal.model.folders import MAIN, ROOTS, TOOLBAR, TOP, Entry, Folder, lineage
from shoal.model.library import Changes, Library
from shoal.protocol.jobs.groups import SORT_BY_TOPIC
from shoal.tree.draft import TreeDraft
from shoal.tree.moving import check_own, moved, put_once
from shoal.tree.trash import forget_folders


@handles(SORT_BY_TOPIC)
async def sort_by_topic(session: Session, group_id: str) -> Changes:
    """It starts from the tree as it is. The toolbar's own links stay, and so do bookmarklets."""
    check_own(session.library, group_id)
    draft, scope = TreeDraft(library := session.library.copy()), group_id or MAIN
    nodes = draft.below(scope)
    links = [n for n in nodes if isinstance(n, Entry) and n.item and n.group != TOOLBAR]
    if len(items := {entry.item for entry in links}) < 2:
        raise RefusalError("Sorting needs at least two items.")
    # Of a link's entries here, one is sorted and the others follow it.
    leaders = {
        entry.item: entry.id
        for entry in sorted(links, key=lambda e: (e.is_extra, e.id), reverse=True)
    }
    kept = _clear(draft, scope, nodes, links, leaders)
    if group_id != TOP:
        await _divide(session, library, items, scope)
    at_home = {e.item for e in links if session.library.filings.get(e.item) is e}
    lifted = (key for key in library.cards if key in at_home or group_id == TOP)
    library.apply(Changes(cards={key: None for key in lifted if not library.cards[key].latched}))
    await organise(session, library)
    draft = TreeDraft(library)
    draft.put(*kept)
    further = (entry for entry in library.entries.values() if entry.placed == "waiting")
    put_once(
        draft,
        [
            moved(e, library.entries[leaders[e.item]].parent, "given" if group_id else "shoal")
            for e in further
        ],
    )
    return library.changes_from(session.library)


def _clear(
    draft: TreeDraft,
    scope: str,
    nodes: list[Folder | Entry],
    links: list[Entry],
    leaders: dict[str, str],
) -> list[Folder | Entry]:
    """Leave the links waiting. Return what to put back: bookmarklets and folders with notes."""
    library = draft.library
    folders = [n for n in nodes if isinstance(n, Folder) and n.id not in ROOTS]
    gone = {folder.id for folder in folders}
    others = [n for n in nodes if isinstance(n, Entry) and not n.item and n.parent in gone]
    bookmarklets = [entry for entry in others if entry.url]
    wanted = {*(entry.parent for entry in bookmarklets), *(f.id for f in folders if f.note)}
    needed = {step for key in wanted for step in lineage(library.folders, key)}
    every = (entry for key in leaders for entry in library.entries_of(key))
    sorted_ids = {entry.id for entry in links}
    draft.put(
        *(
            replace(
                moved(entry, scope, "waiting") if entry.id in sorted_ids else entry,
                is_extra=entry.id != leaders[entry.item],
            )
            for entry in every
        )
    )
    forget_folders(draft, scope)
    draft.drop(*others)
    draft.drop(*folders, heir=scope)
    return [*(replace(f, by_person=True) for f in folders if f.id in needed), *bookmarklets]


async def _divide(session: Session, library: Library, items: set[str], folder_id: str) -> None:
    """The new subfolders are the person's, so that Re-cluster takes nothing out of the folder."""
    had, folder = set(library.folders), library.folders[folder_id]
    library.apply(Changes(folders={folder_id: replace(folder, by_person=True)}))
    library_index = await index_library(session, library)
    library.apply(await group_under(session, library_index, library, items, folder_id))
    changes = Changes()
    for key in library.folders.keys() - had:
        changes.folders[key] = replace(library.folders[key], by_person=True)
    for key in items:
        sorted_entry, was_home = library.filings[key], session.library.entries_of(key)[0]
        changes.entries[sorted_entry.id] = replace(sorted_entry, placed="given")
        if was_home.id != sorted_entry.id:  # its card stays with its entry outside the folder
            changes.entries[sorted_entry.id] = replace(sorted_entry, placed="given", is_extra=True)
            changes.entries[was_home.id] = was_home
    library.apply(changes)
