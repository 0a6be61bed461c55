"""Adding what was read to a draft of the library."""

from msgspec.structs import replace

from shoal.engine.imports.bookmarks.graft import graft
from shoal.model.citations import kept_citation
from shoal.model.expiry import oldest_kept
from shoal.model.icons import without_unused_icons
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.sameness import joined
from shoal.protocol.jobs.imports import REMOVED, Report
from shoal.readers.limits import check_count
from shoal.readers.reading import Reading

NOT_A_PAGE = "not a web or file address (kept for export)"
EXPIRED = "older than you keep feed entries"
# When an item is read again, these fields keep their value or have a rule of their own. Any other
# takes what the file says, if it says anything, so a new field needs no code here.
KEPT = {"id", "url", "order", "added", "read", "starred", "edited", "is_new", "check", "fetched"}
KEPT |= {"feed", "also_in", "guid"}
JOINED = {"title", "text", "date", "folders", "tags", "places", "icon", "attributes"}
JOINED |= {"kind", "note", "hops", "has_body", "image", "citation"}
FROM_THE_FILE = [name for name in Item.__struct_fields__ if name not in KEPT | JOINED]


def merge(reading: Reading, draft: Library, report: Report, now: int) -> set[str]:
    """Count each entry once in the report. Return the ids of the items whose blobs are new."""
    oldest = oldest_kept(draft, now)
    fresh = {
        item.id
        for item in reading.items
        if item.id not in draft.items
        and item.id not in draft.removed
        and not (oldest and item.kind == "entry" and (item.date or now) < oldest)
    }
    check_count(len(draft.items) + len(fresh))
    grafted = graft(reading, draft)
    report.remarks += grafted.remarks
    for item in reading.items:
        if known := draft.items.get(item.id):
            if item.id in grafted.updated:
                grafted.updated.remove(item.id)
                report.updated += 1
            else:
                report.already_there += 1
            draft.items[item.id] = merged = _read_again(known, item)
            if (merged.has_body, merged.image) != (known.has_body, known.image):
                fresh.add(item.id)
        elif item.id not in fresh:
            report.skip(REMOVED if item.id in draft.removed else EXPIRED)
        else:
            report.added += 1
            draft.items[item.id] = replace(item, added=now)
    for extra in reading.extras:
        draft.extras[extra.id] = joined(draft.extras.get(extra.id, extra), extra)
        report.skip(NOT_A_PAGE)
    for reason, count in reading.skipped.items():
        report.skip(reason, count)
    if reading.tree and reading.tree.icons:
        draft.apply(without_unused_icons(draft))
    return fresh


def _read_again(known: Item, new: Item) -> Item:
    """The person's edits stand. A page both fetched and bookmarked is a bookmark with content."""
    both = joined(known, new)
    if known.edited:
        both = replace(both, title=known.title, text=known.text, tags=known.tags)
    return replace(
        both,
        **{name: value for name in FROM_THE_FILE if (value := getattr(new, name))},
        kind="bookmark" if new.kind == "bookmark" else known.kind,
        note=known.note or ("" if known.edited else new.note),
        citation=kept_citation(known.citation, new.citation),
        hops=min(known.hops, new.hops),
        has_body=known.has_body or new.has_body,
        image=known.image or (new.image if not known.has_body else ""),
    )
