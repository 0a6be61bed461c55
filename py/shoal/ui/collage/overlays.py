"""Keeps what the worker derives from a collage up to date: its clusters and its heat map."""

from time import monotonic

import js

from shoal.browser.ffi import Js, as_js
from shoal.editor.edits import Edits
from shoal.editor.signal import Signal
from shoal.editor.store import Diff
from shoal.model.collages import Collage
from shoal.protocol.jobs.collage import FIND_CLUSTERS, SHOW_FIELD, Subject
from shoal.ui.collage.agent import Agent
from shoal.ui.collage.scene import CollageScene
from shoal.ui.shell.views import COLLAGE_VIEW, Views

CLUSTER_SECONDS = 0.8  # between two searches for clusters while the agent plays
ATTRACTS, REPELS = (238, 119, 51), (68, 119, 170)
_PIXELS = [
    bytes([*(ATTRACTS if level > 128 else REPELS), round(abs(level - 128) * 1.3)])
    for level in range(256)
]


class Overlays:
    def __init__(self, edits: Edits, views: Views, scene: CollageScene, agent: Agent) -> None:
        self.changed: Signal[str] = Signal()  # with the card that the heat map is for
        self._edits, self._views, self._scene, self._agent = edits, views, scene, agent
        self._shows_heat = False
        self._clustered: str | None = None  # the collage whose clusters are known
        self._clustered_at = 0.0
        self._heated: Subject | None = None
        edits.jobs.before_ready.insert(0, self._catch_up)
        edits.store.changed.listen(self._on_diff)
        scene.selection.changed.listen(lambda _: self._ask() if self._shows_heat else None)
        agent.changed.listen(lambda _: self._ask())

    def show_heat(self, is_shown: bool) -> None:
        self._shows_heat, self._heated, self._scene.heat = is_shown, None, None
        self._scene.changed.send(None)
        self.changed.send("")
        self._ask()

    def _ask(self) -> None:
        """An empty job: every run of jobs ends by catching up."""
        self._edits.jobs.run("", lambda: None)

    def _on_diff(self, diff: Diff) -> None:
        if diff.after.pieces or diff.after.collages or diff.after.settings or diff.after.items:
            self._clustered = self._heated = None

    async def _catch_up(self) -> None:
        scene, call = self._scene, self._edits.worker.call
        if self._views.current != COLLAGE_VIEW:
            return
        is_due = not self._agent.is_playing or monotonic() - self._clustered_at > CLUSTER_SECONDS
        if self._clustered != scene.id and is_due:
            self._clustered, self._clustered_at = scene.id, monotonic()
            scene.clusters = await call(FIND_CLUSTERS, scene.id) if scene.pieces else []
            scene.changed.send(None)
        while self._shows_heat and self._heated != Subject(scene.id, scene.selection.only or ""):
            self._heated = Subject(scene.id, scene.selection.only or "")
            heat = await call(SHOW_FIELD, self._heated)
            scene.heat = (
                _picture(heat.cells, scene.collage) if self._shows_heat and heat.cells else None
            )
            scene.changed.send(None)
            self.changed.send(heat.label)


def _picture(cells: bytes, collage: Collage) -> Js:
    pixels = js.Uint8ClampedArray.new(as_js(b"".join(map(_PIXELS.__getitem__, cells))))
    canvas = js.OffscreenCanvas.new(collage.columns, collage.rows)
    canvas.getContext("2d").putImageData(js.ImageData.new(pixels, collage.columns), 0, 0)
    return canvas
