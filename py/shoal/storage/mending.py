"""Making one sound tree of two that were merged node by node."""

from msgspec.structs import replace

from shoal.model.folders import MAIN, ROOTS, Folder, Node
from shoal.model.library import Changes, Library, Table
from shoal.model.rules import followed, follows, last_change
from shoal.storage.clocks import Timekeeper
from shoal.tree.draft import TreeDraft
from shoal.tree.moving import moved, put_once


def mend_tree(library: Library, ours: Library, theirs: Library) -> None:
    """Each side may have put something in a folder that the other took away, or inside itself."""
    start, draft = library.copy(), TreeDraft(library)
    _hand_to_heirs(library, ours, theirs)
    _hand_to_heirs(library, theirs, ours)
    _follow_items(draft, ours, theirs)
    nodes: list[Node] = [*library.folders.values(), *library.entries.values()]
    for node in nodes:
        if node.parent not in library.folders and node.parent not in ROOTS:
            _rehome(draft, node, {**theirs.folders, **ours.folders})
    _open_circles(draft, ours)
    # As changes of their own, so that the other side takes them too.
    undo = start.changes_from(library)
    latest = (last_change(clock) for clocks in library.clocks.values() for clock in clocks.values())
    if undo:
        library.apply(Timekeeper(library, "mended", max(latest, default=0) + 1).clocks(undo))


def _hand_to_heirs(library: Library, having: Library, merging: Library) -> None:
    """What one side wrote on an item or a folder, not knowing that the other had merged it away."""
    for name, fields in (("items", ("title", "tags", "note", "starred")), ("folders", ("note",))):
        table: Table = getattr(library, name)
        for key in (getattr(having, name).keys() & merging.heirs.keys()) - table.keys():
            record, removal = getattr(having, name)[key], merging.removed.get(key)
            was = (removal and removal.item) or replace(record, note="")
            for field in fields if (heir := library.heir(table, key)) in table else ():
                written, known = (side.clock(name, key, field) for side in (having, merging))
                if written and written != known and not follows(known, written):
                    value = followed(
                        table[heir], field, getattr(was, field), getattr(record, field)
                    )
                    library.apply(Changes(**{name: {heir: replace(table[heir], **{field: value})}}))


def _follow_items(draft: TreeDraft, ours: Library, theirs: Library) -> None:
    """An item that stays has an entry, and one that was merged away hands its entries on."""
    library = draft.library
    orphans = [e for e in library.entries.values() if e.item and e.item not in library.items]
    for entry in orphans:
        heir, removal = library.heir(library.items, entry.item), library.removed.get(entry.item)
        if heir and removal and all(each.id != entry.id for each in removal.entries):
            draft.put(replace(entry, item=heir, is_extra=True))
        else:
            draft.drop(entry)
    for key in library.items:
        if not library.entries_of(key):
            entries = ours.entries_of(key) or theirs.entries_of(key)
            draft.put(*(replace(entry, id=draft.free_id(entry.id)) for entry in entries[:1]))


def _rehome(draft: TreeDraft, node: Node, earlier: dict[str, Folder]) -> None:
    """It goes to the folder's heir. Or else the folder comes back, if the person put it there."""
    library = draft.library
    heir, gone = library.heir(library.folders, node.parent), earlier.get(node.parent)
    if node.parent in library.folders:
        return
    if gone and node.by_person and (not heir or heir in ROOTS):
        draft.put(gone)
        if gone.parent not in ROOTS:
            _rehome(draft, replace(gone, by_person=True), earlier)
    elif isinstance(node, Folder):
        draft.put(replace(library.folders[node.id], parent=heir or MAIN, order=0))
    elif heir and heir not in ROOTS:
        put_once(draft, [moved(node, heir, node.placed)])
    else:
        draft.put(moved(node, MAIN, "waiting" if node.item and not node.is_extra else "given"))


def _open_circles(draft: TreeDraft, ours: Library) -> None:
    """Of two folders that were put inside each other, the one that came from the file stays out."""
    folders, sound = draft.library.folders, set(ROOTS)
    for key in sorted(folders):
        path: list[str] = []
        while key not in sound and key not in path:
            path.append(key)
            key = folders[key].parent
        if key not in sound:
            circle = [folders[step] for step in path[path.index(key) :]]
            ours_first = sorted(circle, key=lambda folder: ours.folders.get(folder.id) == folder)
            draft.apply(Changes(folders={ours_first[0].id: replace(ours_first[0], parent=MAIN)}))
        sound.update(path)
