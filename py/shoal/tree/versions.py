"""Keeping the tree as it stood before a large step, and going back to it."""

from msgspec.structs import replace

from shoal.boards.card_index import CardIndex
from shoal.model.errors import RefusalError
from shoal.model.folders import MAIN, ROOTS, Entry, Folder, Node, lineage
from shoal.model.library import Changes, Library, Table
from shoal.model.record import make_id
from shoal.model.sources import Snapshot, Version, next_time, unpacked
from shoal.tree.differences import Step, differences
from shoal.tree.draft import TreeDraft, drafted
from shoal.tree.duplicates import merge_items
from shoal.tree.moving import moved
from shoal.tree.trash import bring_back

VERSIONS_KEPT = 10
# A step is large if it moves, renames or removes so many nodes, and such a share of them all.
LEAST_NODES, LEAST_SHARE = 10, 0.002


def version_before(library: Library, undo: Changes, label: str, now: int) -> Changes:
    """A version, if the step that `undo` would take back was a large one."""
    if not is_large(library, undo):
        return Changes()
    names = "folders", "entries", "cards"
    tables = (getattr(library, name) | getattr(undo, name) for name in names)
    then = Snapshot(*({key: each for key, each in table.items() if each} for table in tables))
    at, count = next_time(now, library.versions.values()), len(then.folders.keys() - ROOTS)
    version = Version(at, f"Before “{label}”", then.packed(), count)
    passing = sorted((each.at, key) for key, each in library.versions.items() if not each.is_kept)
    changes = Changes(versions={key: None for _, key in passing[: 1 - VERSIONS_KEPT]})
    changes.versions[make_id(version.tree, str(at))] = version
    return changes


def is_large(library: Library, undo: Changes) -> bool:
    """Losing a folder of the person's, or a bookmarklet, is large too: the trash takes neither."""
    count = 0
    for key, folder in undo.folders.items():
        now = library.folders.get(key)
        if folder and not now and folder.by_person:
            return True
        count += bool(
            folder and (not now or (now.parent, now.name) != (folder.parent, folder.name))
        )
    for key, entry in undo.entries.items():
        later = library.entries.get(key)
        if entry and not later and entry.url:
            return True
        count += bool(entry and (not later or later.parent != entry.parent))
    return count >= max(LEAST_NODES, LEAST_SHARE * len(library.entries))


@drafted
def go_back(draft: TreeDraft, version_id: str, now: int) -> None:
    """Every folder and entry is as it was. What was saved or written since stays."""
    library = draft.library
    if version_id not in library.versions:
        raise RefusalError("That version is no longer kept.")
    then = unpacked(library.versions[version_id].tree)
    present = Snapshot(dict(library.folders), dict(library.entries))
    later = [each.node for each in differences(present, then) if each.step is Step.REMOVE]
    draft.put(*(_as_it_was(f, library.folders.get(f.id)) for f in then.folders.values()))
    _put_entries_back(draft, then, now)
    _clear_away(draft, then, later)
    _put_cards_back(draft, then)


def _as_it_was(folder: Folder, present: Folder | None) -> Folder:
    if not (present and present.note):
        return folder
    return replace(folder, note=present.note, by_person=True)


def _put_entries_back(draft: TreeDraft, then: Snapshot, now: int) -> None:
    library, entries, successors = draft.library, [], {}
    for entry in then.entries.values():
        if (removal := library.removed.get(entry.item)) and removal.item:
            bring_back(draft, entry.item)
        if item_id := library.heir(library.items, entry.item):
            entry = replace(entry, item=item_id)
        if present := library.entries.get(entry.id):
            successors[present.item] = item_id
            place: Table = {name: getattr(entry, name) for name in _PLACE}
            entry = replace(present, **place)
        if item_id or not entry.item:
            entries.append(entry)
    draft.put(*entries)
    for successor, item_id in successors.items():  # as after a new address, which is taken back
        if item_id and successor in library.items and not library.entries_of(successor):
            merge_items(draft, item_id, successor, now)


_PLACE = "item", "parent", "placed", "order", "is_extra"


def _clear_away(draft: TreeDraft, then: Snapshot, later: list[Node]) -> None:
    """A later folder stays only for what the person has saved in it. Shoal files the rest again."""
    library, needed = draft.library, set(then.folders)
    entries = [library.entries[node.id] for node in later if node.id in library.entries]
    known = {entry.item for entry in then.entries.values() if entry.item}
    # An entry that was one with another then, or that only Shoal gave a known item, is no news.
    spare = {e.id for e in entries if library.heirs.get(e.id) in then.entries}
    spare |= {entry.id for entry in entries if entry.item in known and not entry.by_person}
    for entry in entries:
        if entry.by_person and not (entry.is_separator or entry.id in spare):
            needed.update(lineage(library.folders, entry.parent))
    spare |= {entry.id for entry in entries if entry.is_separator and entry.parent not in needed}

    def settled(entry: Entry) -> Entry:
        entry = replace(entry, is_extra=entry.is_extra or entry.item in known)
        if entry.parent in needed or entry.parent in ROOTS:
            return entry
        return moved(entry, MAIN, "given" if entry.is_extra else "waiting")

    draft.drop(*(entry for entry in entries if entry.id in spare))
    draft.put(*(settled(entry) for entry in entries if entry.id not in spare))
    folders = (node for node in later if isinstance(node, Folder) and node.id not in ROOTS)
    draft.drop(*(folder for folder in folders if folder.id not in needed))


def _put_cards_back(draft: TreeDraft, then: Snapshot) -> None:
    """A latched card stays. Later items' cards are placed again, since the land has changed."""
    library, latched = draft.library, CardIndex()
    latched.update({key: card for key, card in library.cards.items() if card.latched})
    changes = Changes()
    for key in library.items.keys() - latched.cards.keys():
        card, present = then.cards.get(key), library.cards.get(key)
        if card and not (latched.cards and latched.within(card)):
            changes.cards[key] = replace(card, style=(present or card).style)
        elif present:
            changes.cards[key] = None
    draft.apply(changes)
