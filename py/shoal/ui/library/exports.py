"""Exports of the library."""

from collections.abc import Iterator

from shoal.browser.dom import button, find
from shoal.editor.store import Store
from shoal.ui.app import App
from shoal.ui.library.preview import preview_bookmarks
from shoal.writers.bibtex import write_bibtex
from shoal.writers.bookmarks import write_bookmarks
from shoal.writers.citing import cite_keys
from shoal.writers.firefox import write_firefox_backup
from shoal.writers.folders import ExportFolder, arrange
from shoal.writers.jsonl import write_jsonl
from shoal.writers.markdown import write_markdown
from shoal.writers.proposals import proposal_fields
from shoal.writers.ris import write_ris
from shoal.writers.rows import group_notes, library_rows
from shoal.writers.snapshot import remember_export
from shoal.writers.spreadsheet import write_csv


def install(app: App) -> None:
    async def bookmarks() -> Iterator[str]:
        return write_bookmarks(_folders_for_a_browser(app.store), app.library.icons)

    async def firefox() -> Iterator[str]:
        return write_firefox_backup(_folders_for_a_browser(app.store), app.library.icons)

    async def jsonl() -> Iterator[str]:
        rows = app.exports.rows()
        bodies = await app.stored.blobs.bodies([row.item.id for row in rows if row.item.has_body])
        texts = {item_id: body.text for item_id, body in bodies.items()}
        return write_jsonl(rows, texts, proposal_fields(app.library, app.store.tree))

    async def csv() -> Iterator[str]:
        return write_csv(app.exports.rows())

    async def markdown() -> Iterator[str]:
        outline = group_notes(app.library, app.store.tree)
        keys = cite_keys(item for item in app.library.items.values() if item.kind == "record")
        return write_markdown(app.exports.rows(), app.exports.title(), outline, keys)

    async def bibtex() -> Iterator[str]:
        return write_bibtex(app.exports.rows(), cite_keys(app.library.items.values()))

    async def ris() -> Iterator[str]:
        return write_ris(app.exports.rows(), cite_keys(app.library.items.values()))

    preview = button(
        "Preview the folders…",
        lambda: preview_bookmarks(app.library, app.store.tree, app.exports.start),
    )
    find("#menu-export").prepend(preview)
    app.exports.add("csv", csv)
    app.exports.add("markdown", markdown)
    app.exports.add("bibtex", bibtex)
    app.exports.add("ris", ris)
    app.exports.add_listing(lambda: library_rows(app.library, app.store.tree))
    app.exports.add("bookmarks", bookmarks)
    app.exports.add("firefox", firefox)
    app.exports.add("jsonl", jsonl)


def _folders_for_a_browser(store: Store) -> ExportFolder:
    top = arrange(store.library, store.tree)
    if not store.read_only:
        store.commit(remember_export(store.library, top), origin="agent")
    return top
