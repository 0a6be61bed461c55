"""Feed entries in the details panel, their marks, and their expiry."""

from collections.abc import Iterable
from time import time

from msgspec.structs import replace

from shoal.browser.dom import button, el
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.language.wording import counted, day
from shoal.model.items import Item
from shoal.model.library import Changes, Library
from shoal.tree.expiry import KEEP_DAYS, expire
from shoal.ui.library.reader import Reader
from shoal.ui.shell.notices import notify


def remove_expired(edits: Edits) -> None:
    days = KEEP_DAYS.get(edits.library)
    if days and not edits.store.read_only and (gone := expire(edits.library, int(time()))):
        edits.edit("Expire entries", lambda _: gone, "agent")
        entries = counted(len(gone.items), "feed entry", "feed entries")
        notify(f"Removed {entries} older than {counted(days, 'day')}.")


def marked(library: Library, item_ids: Iterable[str], **marks: bool) -> Changes:
    items = [library.items[key] for key in item_ids if key in library.items]
    return Changes(
        items={item.id: new for item in items if (new := replace(item, **marks)) != item}
    )


def mark_read(edits: Edits, item_ids: list[str], read: bool = True) -> None:
    """Reading is no edit, so it takes no step of Undo."""
    if not edits.store.read_only:
        edits.edit("", lambda library: marked(library, item_ids, read=read), "agent")


def star(edits: Edits, item_ids: list[str], starred: bool) -> None:
    label = "Star" if starred else "Remove the star"
    edits.edit(label, lambda library: marked(library, item_ids, starred=starred))


def actions(edits: Edits, reader: Reader, item: Item) -> Js | None:
    buttons = [button("Read", lambda: reader.open(item.id))] if item.body or item.image else []
    lines = []
    if item.kind == "entry":
        buttons += [
            button(
                "Star", lambda: star(edits, [item.id], not item.starred), aria_pressed=item.starred
            ),
            button(
                "Mark unread" if item.read else "Mark read",
                lambda: mark_read(edits, [item.id], not item.read),
            ),
        ]
        feeds = filter(None, map(edits.library.feeds.get, (item.feed, *item.also_in)))
        if names := " and ".join(feed.label for feed in feeds):
            lines.append(f"From {names}")
    if item.check and item.link_status:
        lines.append(f"Link checked {day(item.check.at)}: {item.link_status}. {item.check.reason}")
    row = el("div", *buttons, class_="row") if buttons else None
    said = [el("p", line, class_="faint") for line in lines]
    return el("section", *said, row) if said or row else None
