"""Adding what was read to a draft of the library."""

from collections.abc import Callable

from msgspec.structs import replace

from shoal.engine.imports.bookmarks.graft import Graft
from shoal.engine.imports.renaming import rename_items
from shoal.model.items import FolderPath, Item
from shoal.model.library import Library
from shoal.model.rules import merged
from shoal.protocol.jobs.imports import REMOVED, Report
from shoal.readers.limits import check_count
from shoal.readers.reading import Reading
from shoal.tree.expiry import oldest_kept
from shoal.tree.snapshots import without_note

NOT_A_PAGE = "not a web or file address (kept for export)"
EXPIRED = "older than you keep feed entries"
MARKS = "read", "starred"  # which a file gives only to an item that it adds


def merge(
    reading: Reading,
    draft: Library,
    report: Report,
    now: int,
    grafting: Callable[[Reading, Library], Graft],
) -> None:
    """Count each entry once in the report."""
    oldest = oldest_kept(draft, now)
    if reading.tree.is_listing:
        _recognise_documents(reading, draft)

    def is_expired(item: Item) -> bool:
        return bool(oldest and item.kind == "entry" and (item.date or now) < oldest)

    arriving = {item.id for item in reading.items if not is_expired(item)}
    arriving = arriving.difference(draft.items, draft.removed)
    check_count(len(draft.items) + len(arriving))
    _gather_paths(reading)
    graft = grafting(reading, draft)
    known: list[str] = []
    for item in reading.items:
        key = graft.items.get(item.id) or draft.heir(draft.items, item.id)
        if key in draft.items:
            known.append(key)
            if item.id not in graft.items:
                draft.items[key] = _read_again(draft.items[key], item)
        elif key or item.id in draft.removed or is_expired(item):
            report.skip(EXPIRED if not key and item.id not in draft.removed else REMOVED)
        else:
            report.added += 1
            draft.items[item.id] = replace(item, added=now)
    updated = len(graft.finish(report).intersection(known) - arriving)
    report.updated += updated
    report.already_there += len(known) - updated
    for reason, count in {NOT_A_PAGE: reading.bookmarklets, **reading.skipped}.items():
        if count:
            report.skip(reason, count)


def mark_new(draft: Library, earlier: Library) -> None:
    """What an import adds to a library is new, until a later one adds more of its kind."""
    added = draft.items.keys() - earlier.items.keys() if earlier.items else set()
    kinds = {draft.items[key].kind for key in added}
    for key, item in draft.items.items() if added else ():
        if item.kind in kinds and item.is_new != (key in added):
            draft.items[key] = replace(item, is_new=key in added)


def _gather_paths(reading: Reading) -> None:
    """A link's first copy gets the paths of all, which may be thousands."""
    if len({item.id for item in reading.items}) < len(reading.items):
        paths: dict[str, dict[FolderPath, None]] = {}
        for item in reading.items:
            paths.setdefault(item.id, {}).update(dict.fromkeys(item.was_in))
        reading.items = [
            replace(each, was_in=tuple(paths.pop(each.id, ()))) for each in reading.items
        ]


def _read_again(known: Item, new: Item) -> Item:
    """What the person wrote stands, and so does a description that there is."""
    new = replace(new, text=without_note(new.text, known))
    held = *known.edited, *MARKS, *["text"] * bool(known.text)
    return merged(known, new, {name: {"": 1} for name in held})


def _recognise_documents(reading: Reading, draft: Library) -> None:
    """A listing has no ids, so an item with no address is known by its kind, title and opening."""

    def marks(item: Item) -> tuple[str, str, int | None, str]:
        return item.kind, item.title, item.date, item.text[:80]

    known = {marks(item): item.id for item in draft.items.values() if not item.url}
    listed = (item for item in reading.items if not item.url)
    rename_items(reading, {item.id: known.get(marks(item), item.id) for item in listed})
