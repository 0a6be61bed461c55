"""Feed entries on the Map and in the details panel: the layer, marks and expiry."""

from collections.abc import Iterable
from time import time

from msgspec.structs import replace

from shoal.browser.dom import button, el
from shoal.browser.ffi import Js
from shoal.editor.store import Diff
from shoal.model.expiry import KEEP_DAYS, expire
from shoal.model.feed_settings import SHOW_ENTRIES
from shoal.model.library import Changes, Library
from shoal.ui.app import App


def install(app: App) -> None:
    def on_diff(diff: Diff) -> None:
        if SHOW_ENTRIES.key in diff.after.settings:
            is_hidden = not SHOW_ENTRIES.get(app.library)
            app.map.hide(lambda item: is_hidden and item.kind == "entry")

    app.store.changed.listen(on_diff)
    app.reader.opened.listen(lambda item: item.kind == "entry" and mark_read(app, [item.id]))
    app.stored.opened.listen(lambda _: remove_expired(app))
    app.details.add(lambda: _actions(app), order=12)


def remove_expired(app: App) -> None:
    if KEEP_DAYS.get(app.library) and not app.store.read_only:
        app.edit("Expire entries", lambda library: expire(library, int(time())), "agent")


def marked(library: Library, item_ids: Iterable[str], **marks: bool) -> Changes:
    items = [library.items[key] for key in item_ids if key in library.items]
    return Changes(
        items={item.id: new for item in items if (new := replace(item, **marks)) != item}
    )


def mark_read(app: App, item_ids: list[str], read: bool = True) -> None:
    """Reading is no edit, so it takes no step of Undo."""
    if not app.store.read_only:
        app.edit("", lambda library: marked(library, item_ids, read=read), "agent")


def star(app: App, item_ids: list[str], starred: bool) -> None:
    label = "Star" if starred else "Remove the star"
    app.edit(label, lambda library: marked(library, item_ids, starred=starred))


def _actions(app: App) -> Js | None:
    item = app.library.items.get(app.selection.only or "")
    if item is None:
        return None

    buttons = (
        [button("Read", lambda: app.reader.open(item.id))] if item.has_body or item.image else []
    )
    if item.kind != "entry":
        return el("section", el("div", *buttons, class_="row")) if buttons else None
    feed = app.library.feeds.get(item.feed)
    buttons += [
        button(
            "Star",
            lambda: star(app, [item.id], not item.starred),
            aria_pressed=item.starred,
        ),
        button(
            "Mark unread" if item.read else "Mark read",
            lambda: mark_read(app, [item.id], not item.read),
        ),
    ]
    source = el("p", f"From {feed.label}", class_="faint") if feed else None
    return el("section", source, el("div", *buttons, class_="row"))
