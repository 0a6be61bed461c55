"""The board that is showing, and what can be done to its cards."""

from collections.abc import Callable, Iterable

from shoal.editor.collage_board import CollageBoard
from shoal.editor.commands.cards import Cards, latch_toggled, put_cards, restyled
from shoal.editor.commands.interest import express_interest
from shoal.model.boards import MAP, piece_on
from shoal.model.collages import Piece
from shoal.model.library import Changes, Library
from shoal.model.wording import safe_link
from shoal.ui.app import App
from shoal.ui.board.scene import Scene
from shoal.ui.shell.links import open_link


class ActiveBoard:
    """An edit waits its turn in the queue, and then applies to those of its cards still there."""

    def __init__(self, app: App) -> None:
        self.app = app

    @property
    def scene(self) -> Scene:
        return self.app.board.scene

    @property
    def board(self) -> str:
        """A collage's id, or MAP."""
        return self.scene.id if isinstance(self.scene, CollageBoard) else MAP

    @property
    def is_showing(self) -> bool:
        return not self.app.board.view.hidden

    @property
    def has_selection(self) -> bool:
        return self.is_showing and bool(self.scene.selection.keys)

    def cards(self, keys: Iterable[str] | None = None) -> Cards:
        """The selected ones, unless others are named."""
        cards = self.scene.cards
        keys = self.scene.selection.keys if keys is None else keys
        return {key: cards[key] for key in keys if key in cards}

    def pointed_at(self) -> tuple[float, float]:
        """Where on the board the pointer is, or else the middle of the view."""
        pointer, camera = self.app.board.router.resting, self.scene.camera
        return camera.to_board(pointer.x, pointer.y) if pointer else (camera.x, camera.y)

    def piece(self, key: str) -> Piece:
        return piece_on(self.app.library, self.board, key)

    def change(
        self, label: str, change: Callable[[Cards], Cards], keys: Iterable[str] | None = None
    ) -> None:
        chosen = [*self.cards(keys)]
        self.app.edit(label, lambda lib: put_cards(lib, self.board, change(self.cards(chosen))))

    def latch(self, keys: Iterable[str] | None = None) -> None:
        self.change("Latch", latch_toggled, keys)

    def restyle(self, keys: Iterable[str] | None = None, **style: object) -> None:
        self.change("Restyle", lambda cards: restyled(cards, **style), keys)

    def show_interest(self, change: int, keys: Iterable[str] | None = None) -> None:
        chosen = [*self.cards(keys)]

        def command(library: Library) -> Changes:
            return express_interest(
                library, [self.piece(key) for key in self.cards(chosen)], change
            )

        self.app.edit("Interest", command)

    def link(self, key: str) -> str | None:
        return safe_link(self.app.library.items[self.piece(key).item].url)

    def open(self, key: str) -> None:
        if link := self.link(key):
            open_link(link)
