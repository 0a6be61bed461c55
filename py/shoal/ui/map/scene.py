"""The Map as a board."""

from collections.abc import Callable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from functools import cached_property

from shoal.editor.camera import Camera
from shoal.editor.map.regions import Atlas
from shoal.editor.selection import Selection
from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Store
from shoal.model.cards import Card
from shoal.model.geometry import Box, bounds
from shoal.model.items import Item
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.board.surface import Surface
from shoal.ui.map.ground import TEXT_ZOOM, Ground, shape_of
from shoal.ui.map.names import Names
from shoal.ui.shell.theme import Theme

POINTING_ZOOM = 0.14  # further out a press means the region, as cards are too small to aim at


class MapScene:
    """Draws and hit-tests. What a gesture does to the library is left to the signals' listeners."""

    def __init__(
        self, store: Store, selection: Selection, theme: Theme, painter: CardPainter
    ) -> None:
        self.camera = Camera()
        self.selection = selection
        self.atlas = Atlas(store)
        self.changed: Signal[None] = Signal()
        self.marked: Signal[None] = Signal()  # only what is painted over it has changed
        self.dropped: Signal[tuple[float, float, float, float]] = Signal()
        self.opened: Signal[None] = Signal()
        self.removing: Signal[None] = Signal()
        self._store, self._theme = store, theme
        self._ground = Ground(store, self.atlas, theme, painter)
        self._names = Names(store, self.atlas, theme)
        store.changed.listen(self._on_diff)

    def light(self, item_ids: AbstractSet[str] | None) -> None:
        """Make these items stand out, or none."""
        self._ground.light(item_ids)
        (self.changed if self.camera.zoom >= TEXT_ZOOM else self.marked).send(None)

    def hide(self, is_hidden: Callable[[Item], bool]) -> None:
        self._ground.is_hidden = is_hidden
        self._ground.forget()
        self.changed.send(None)

    @property
    def cards(self) -> Mapping[str, Card]:
        return self._store.library.cards

    @cached_property
    def extent(self) -> Box | None:
        return bounds(r.box for r in self.atlas.regions.values() if len(r.path) == 1)

    def card_at(self, x: float, y: float) -> str | None:
        key = self.atlas.index.at(x, y)
        can_aim = self.camera.zoom >= POINTING_ZOOM or key in self.selection.keys
        return key if key and can_aim and self._ground.shows(key) else None

    def cards_in(self, box: Box) -> Iterable[str]:
        return filter(self._ground.shows, self.atlas.index.within(box))

    def group_at(self, x: float, y: float) -> str | None:
        """Of the groups that hold this point, the one whose name shows at this zoom."""
        path = self.atlas.path_at(x, y)
        if path and self.camera.zoom < TEXT_ZOOM:
            level = self._names.level_at(self.camera.zoom, self._fit_zoom(self.camera))
            path = path[: max(len(region.path) for region in level.regions)]
        return path[-1] if path else None

    def click_ground(self, x: float, y: float) -> None:
        self.selection.select(group=self.group_at(x, y))

    def drop(self, dx: float, dy: float, x: float, y: float) -> None:
        self.dropped.send((dx, dy, x, y))

    def open_at(self, x: float, y: float) -> None:
        self.opened.send(None)

    def remove_selected(self) -> None:
        self.removing.send(None)

    def paint(self, surface: Surface) -> None:
        self._ground.paint(surface)
        if surface.camera.zoom >= TEXT_ZOOM:
            self._names.paint_signposts(surface)

    def paint_over(self, surface: Surface) -> None:
        if surface.camera is self.camera:  # and not an export's
            self.outline(surface, self.selection.group)
        if surface.camera.zoom < TEXT_ZOOM:
            self._ground.paint_lit(surface)
            self._names.paint_labels(surface, self._fit_zoom(surface.camera))

    def outline(self, surface: Surface, group: str | None) -> None:
        if group is not None and (region := self.atlas.regions.get(group)):
            surface.use_board_units()
            surface.pen.strokeStyle = self._theme.accent
            surface.pen.lineWidth = 2 / surface.camera.zoom
            surface.pen.stroke(shape_of(region))

    def _fit_zoom(self, camera: Camera) -> float:
        return camera.zoom_to_fit(self.extent) if self.extent else 1

    def _on_diff(self, diff: Diff) -> None:
        after = diff.after
        if after.cards or after.filings or after.groups:
            vars(self).pop("extent", None)
            self._ground.forget()
            self._names.forget()
        if after.cards or after.filings or after.groups or after.items:
            self.changed.send(None)
