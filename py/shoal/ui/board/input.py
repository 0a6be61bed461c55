"""The pointer, the wheel and the keys, for whichever board is showing."""

from functools import partial

from shoal.browser.dom import find, on
from shoal.browser.ffi import Js
from shoal.editor.camera import WHEEL_UNITS
from shoal.editor.tools.gesture import Pointer
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.shell.keys import Keys

ZOOM_STEP = 1.5
PAN_STEP = 120  # pixels
ARROWS = {"Left": (1, 0), "Right": (-1, 0), "Up": (0, 1), "Down": (0, -1)}
MAIN_BUTTON, MIDDLE_BUTTON = 0, 1


class BoardInput:
    def __init__(self, board: BoardCanvas, keys: Keys) -> None:
        self._board = board
        self._canvas = canvas = board.element
        on(canvas, "pointerdown", self._press)
        on(canvas, "pointermove", self._move)
        on(canvas, "pointerup", self._release)
        on(canvas, "pointercancel", lambda _: self._cancel())
        on(canvas, "pointerleave", lambda _: board.router.leave())
        on(canvas, "dblclick", self._open)
        on(canvas, "wheel", self._wheel, passive=False)
        for name, chords, description, action in (
            ("zoom-in", "+ =", "Zoom in", lambda: board.zoom_by(ZOOM_STEP)),
            ("zoom-out", "-", "Zoom out", lambda: board.zoom_by(1 / ZOOM_STEP)),
            ("fit", "0", "Show the whole board", lambda: board.fly_to(board.scene.extent)),
        ):
            on(find(f"#{name}"), "click", partial(lambda act, _: act(), action))
            keys.add(chords, description, action, self._is_showing)
        for name, (dx, dy) in ARROWS.items():
            pan = partial(self._pan, dx * PAN_STEP, dy * PAN_STEP)
            keys.add(f"Arrow{name}", "Pan", pan, lambda: canvas.matches(":focus"))
        keys.add("Escape", "Cancel a drag, or select nothing", self._escape, self._is_showing)
        keys.add("Ctrl+A", "Select the cards in view", self._select_all, self._is_showing)
        keys.add(
            "Delete Backspace",
            "Remove what is selected",
            lambda: board.scene.remove_selected(),
            self._is_showing,
        )

    def _is_showing(self) -> bool:
        return not self._board.view.hidden

    def _pointer(self, event: Js) -> Pointer:
        corner = self._canvas.getBoundingClientRect()
        return Pointer(
            event.clientX - corner.x,
            event.clientY - corner.y,
            getattr(event, "pointerId", 0),
            shift=event.shiftKey,
            touch=getattr(event, "pointerType", "") == "touch",
            pans=event.button == MIDDLE_BUTTON,
        )

    def _press(self, event: Js) -> None:
        if event.button in (MAIN_BUTTON, MIDDLE_BUTTON):
            if event.isPrimary:
                self._board.router.cancel()  # in case a release went astray
            self._canvas.setPointerCapture(event.pointerId)
            self._board.router.press(self._board.scene, self._pointer(event))

    def _move(self, event: Js) -> None:
        router, scene, pointer = self._board.router, self._board.scene, self._pointer(event)
        if router.gesture:
            router.move(pointer)
            self._canvas.style.cursor = router.gesture.cursor
            self._board.refresh()
        else:
            self._canvas.style.cursor = router.hover(scene, pointer)

    def _release(self, event: Js) -> None:
        self._board.router.release(self._pointer(event))
        self._canvas.style.cursor = ""
        self._board.refresh()

    def _cancel(self) -> None:
        self._board.router.cancel()
        self._board.refresh()

    def _escape(self) -> None:
        if not self._board.router.gesture:
            self._board.scene.selection.select()
        self._cancel()

    def _select_all(self) -> None:
        scene = self._board.scene
        scene.selection.select(scene.cards_in(scene.camera.view))

    def _open(self, event: Js) -> None:
        pointer, scene = self._pointer(event), self._board.scene
        scene.open_at(*scene.camera.to_board(pointer.x, pointer.y))

    def _pan(self, dx: float, dy: float) -> None:
        self._board.scene.camera.pan(dx, dy)
        self._board.refresh()

    def _wheel(self, event: Js) -> None:
        event.preventDefault()
        unit = WHEEL_UNITS[event.deltaMode]
        dx, dy = event.deltaX * unit, event.deltaY * unit
        if event.ctrlKey or event.metaKey:  # a touchpad's pinch arrives like this too
            pointer = self._pointer(event)
            self._board.scene.camera.wheel_zoom(pointer.x, pointer.y, dy)
            self._board.refresh()
        elif event.shiftKey and not dx:
            self._pan(-dy, 0)
        else:
            self._pan(-dx, -dy)
