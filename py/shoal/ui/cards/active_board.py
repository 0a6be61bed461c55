"""The board that is showing, and what can be done to its cards."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from shoal.boards.contents import MAP, piece_on
from shoal.editor.board import PieceBoard
from shoal.editor.commands import making_way
from shoal.editor.commands.cards import (
    Cards,
    bring_to_front,
    latch_toggled,
    put_cards,
    restyled,
    with_latest_look,
)
from shoal.editor.commands.interest import express_interest
from shoal.editor.edits import Edits
from shoal.language.wording import safe_link
from shoal.model.cards import Card
from shoal.model.collages import Piece
from shoal.model.library import Changes, Library
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.board.scene import Scene
from shoal.ui.shell.links import open_link


class ActiveBoard:
    def __init__(self, edits: Edits, canvas: BoardCanvas) -> None:
        self.edits, self.canvas = edits, canvas
        self.store, self.library = edits.store, edits.library

    @property
    def scene(self) -> Scene:
        return self.canvas.scene

    @property
    def board(self) -> str:
        """A collage's id, or MAP."""
        return self.scene.id if isinstance(self.scene, PieceBoard) else MAP

    @property
    def is_showing(self) -> bool:
        return not self.canvas.view.hidden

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
        pointer, camera = self.canvas.router.resting, self.scene.camera
        return camera.to_board(pointer.x, pointer.y) if pointer else (camera.x, camera.y)

    def piece(self, key: str) -> Piece:
        return piece_on(self.library, self.board, key)

    def change(
        self, label: str, change: Callable[[Cards], Cards], keys: Iterable[str] | None = None
    ) -> None:
        cards = self.cards(keys)

        def command(library: Library) -> Changes:
            if isinstance(self.scene, PieceBoard) and self.scene.step is not None:
                changed = change(with_latest_look(library, cards))
                return making_way.bring_back(library, self.board, changed)
            return put_cards(library, self.board, change(cards))

        self.edits.edit(label, command)

    def resize(self, key: str, shape: Card) -> None:
        def command(library: Library) -> Changes:
            # The Map's layout has cards of one size, so only a latch keeps another.
            if self.board == MAP:
                return put_cards(library, MAP, {key: replace(shape, latched=True)})
            style = with_latest_look(library, {key: shape})[key].style
            return making_way.resize(library, self.board, key, replace(shape, style=style))

        if key in self.scene.cards:
            self.edits.edit("Resize", command)

    def bring_to_front(self, keys: Iterable[str] | None = None) -> None:
        cards = self.cards(keys)
        self.edits.edit("Bring to front", lambda lib: bring_to_front(lib, self.board, cards))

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

        self.edits.edit("Interest", command)

    def link(self, key: str) -> str | None:
        return safe_link(self.library.items[self.piece(key).item].url)

    def open(self, key: str) -> None:
        if link := self.link(key):
            open_link(link)
