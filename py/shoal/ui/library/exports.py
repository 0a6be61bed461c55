"""Exports of the library. Each writer is imported on first use."""

from collections.abc import Iterator
from time import time

from shoal.browser.blobs import Blobs
from shoal.browser.dom import button, find
from shoal.browser.launcher import IN_EXTENSION
from shoal.editor.store import Store
from shoal.model.sources import Snapshot
from shoal.ui.shell.exports import Exports
from shoal.writers.rows import group_notes, library_rows


def add_exports(store: Store, blobs: Blobs, exports: Exports) -> None:
    library = store.library

    async def bookmarks() -> Iterator[str]:
        from shoal.writers.bookmarks import write_bookmarks

        return write_bookmarks(_folders_for_a_browser(store), library.icons)

    async def firefox() -> Iterator[str]:
        from shoal.writers.firefox import write_firefox_backup

        return write_firefox_backup(_folders_for_a_browser(store), library)

    async def jsonl() -> Iterator[str]:
        from shoal.writers.jsonl import write_jsonl
        from shoal.writers.proposals import proposal_fields

        rows = exports.rows()
        bodies = await blobs.bodies(row.item for row in rows)
        texts = {item_id: body.text for item_id, body in bodies.items()}
        return write_jsonl(rows, texts, proposal_fields(library, store.tree))

    async def csv() -> Iterator[str]:
        from shoal.writers.spreadsheet import write_csv

        return write_csv(exports.rows())

    async def markdown() -> Iterator[str]:
        from shoal.writers.citing import cite_keys
        from shoal.writers.markdown import write_markdown

        outline = group_notes(library, store.tree)
        keys = cite_keys(item for item in library.items.values() if item.kind == "record")
        headings = outline if exports.lists_everything() else ()
        return write_markdown(exports.rows(), exports.title(), outline, keys, headings)

    async def bibtex() -> Iterator[str]:
        from shoal.writers.bibtex import write_bibtex
        from shoal.writers.citing import cite_keys

        return write_bibtex(exports.rows(), cite_keys(library.items.values()))

    async def ris() -> Iterator[str]:
        from shoal.writers.citing import cite_keys
        from shoal.writers.ris import write_ris

        return write_ris(exports.rows(), cite_keys(library.items.values()))

    def preview() -> None:
        from shoal.ui.library.preview import preview_bookmarks

        preview_bookmarks(library, exports.start)

    if not IN_EXTENSION:  # which has Apply
        find("#menu-export").prepend(button("Preview the folders…", preview))
    exports.add("csv", csv)
    exports.add("markdown", markdown)
    exports.add("bibtex", bibtex)
    exports.add("ris", ris)
    exports.add_listing(lambda: library_rows(library, store.tree))
    exports.add("bookmarks", bookmarks)
    exports.add("firefox", firefox)
    exports.add("jsonl", jsonl)


def _folders_for_a_browser(store: Store) -> Snapshot:
    from shoal.tree.snapshots import for_browser, remember_export

    tree = for_browser(store.library)
    if not store.read_only:
        store.commit(remember_export(store.library, tree, int(time())), origin="agent")
    return tree
