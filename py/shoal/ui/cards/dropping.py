"""Files, links and text that are dropped or pasted on a board land at the pointer."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

import js

from shoal.boards.contents import MAP
from shoal.browser.dom import is_typing, on
from shoal.browser.ffi import Js
from shoal.browser.files import Picked, transferred
from shoal.editor.commands.cards import put_cards
from shoal.editor.commands.dropping import fitted_to, put_at
from shoal.protocol.jobs.imports import Imported
from shoal.ui.board.lettering import CAPTION_HEIGHT
from shoal.ui.board.pictures import Pictures
from shoal.ui.cards.active_board import ActiveBoard

Files = Sequence[Picked] | Awaitable[Sequence[Picked]]
# Imports files, and lets its second argument add to the changes before they are made.
Import = Callable[[Files, Callable[[Imported], None]], "asyncio.Future[bool]"]


class BoardDrops:
    def __init__(self, active_board: ActiveBoard, pictures: Pictures, import_files: Import) -> None:
        self._active_board, self._pictures, self._import = active_board, pictures, import_files
        on(active_board.canvas.element, "drop", self._on_drop)
        on(js.document, "paste", self._on_paste, capture=True)

    def _on_drop(self, event: Js) -> None:
        point = self._active_board.scene.camera.to_board(event.offsetX, event.offsetY)
        self._import_at(event, event.dataTransfer, *point)

    def _on_paste(self, event: Js) -> None:
        if self._active_board.is_showing and not is_typing(event):
            self._import_at(event, event.clipboardData, *self._active_board.pointed_at())

    def _import_at(self, event: Js, transfer: Js, x: float, y: float) -> None:
        library, board = self._active_board.library, self._active_board.board

        def arrange(imported: Imported) -> None:
            known = library.items | imported.changes.items
            items = [item for item_id in imported.ids if (item := known.get(item_id))]
            if library.items or board != MAP:  # an empty Map has no places yet
                imported.changes.update(placed := put_at(library, board, items, x, y))
                new = [*placed.cards, *placed.pieces.keys() - library.pieces.keys()]
                self._active_board.edits.jobs.run("", lambda: self._fit_pictures(board, new))

        event.preventDefault()
        self._import(transferred(transfer), arrange)

    async def _fit_pictures(self, board: str, keys: list[str]) -> None:
        """A picture's shape is known only once it is stored and loaded."""
        active_board, library = self._active_board, self._active_board.library
        pieces = {key: active_board.piece(key) for key in active_board.cards(keys)}
        images = {k: p.image for k, p in pieces.items() if library.items[p.item].kind == "image"}
        await self._pictures.wait_for(images.values())
        fitted = {
            key: fitted_to(card, picture.ratio, CAPTION_HEIGHT)
            for key, card in active_board.cards(images).items()
            if (picture := self._pictures.get(images[key], for_export=False))
        }
        if fitted:
            active_board.store.commit(put_cards(library, board, fitted), origin="agent")
