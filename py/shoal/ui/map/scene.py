"""The Map as a board."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cached_property

from shoal.editor.camera import Camera
from shoal.editor.map.atlas import Atlas
from shoal.editor.map.labels import (
    Label,
    LabelLayout,
    Role,
    is_filling,
    is_open,
    regions_in_view,
    signposts,
)
from shoal.editor.map.lenses import Legend
from shoal.editor.map.regions import Path, Region
from shoal.editor.selection import Selection
from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Store
from shoal.model.cards import Card
from shoal.model.geometry import Box, bounds, centre, overlap
from shoal.model.items import Item
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.board.surface import Surface
from shoal.ui.map.cards import ICON_ZOOM, TEXT_ZOOM, MapCards
from shoal.ui.map.colours import colour_of_group
from shoal.ui.map.ground import paint_land, paint_outline
from shoal.ui.map.names import Sprite, extent, paint_labels, paint_signpost, sprite
from shoal.ui.shell.theme import NO_GROUP, Theme

TITLE_ZOOM = 0.07  # from here in, regions show their most central titles
LABEL_RANGE = 1.65  # of the zoom, either way, in which labels still suit it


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
        self.entered: Signal[Path] = Signal()  # the groups around the view, which have no label
        self.dropped: Signal[tuple[float, float, float, float]] = Signal()
        self.opened: Signal[None] = Signal()
        self.removing: Signal[None] = Signal()
        self.store, self._theme, self._painter = store, theme, painter
        self._cards = MapCards(store, self.atlas, theme, painter)
        self._sprites: list[Sprite] = []
        self._lettered_zoom = 1.0
        store.changed.listen(self._on_diff)

    def light(self, item_ids: Set[str] | None) -> None:
        """Make these items stand out, or none."""
        self._cards.light(item_ids)
        (self.changed if self.camera.zoom >= TEXT_ZOOM else self.marked).send(None)

    def hide(self, is_hidden: Callable[[Item], bool]) -> None:
        self._cards.is_hidden = is_hidden
        self._cards.forget()
        self.changed.send(None)

    def colour_by(self, legend: Legend | None) -> None:
        self._cards.legend = legend
        self._cards.forget()
        self.changed.send(None)

    def for_picture(self) -> "MapScene":
        """A copy without what is hidden, and without the groups that pictures leave out."""
        library, store = self.store.library.copy(), Store()
        left_out = (group.id for group in library.groups.values() if group.is_left_out)
        gone = {key for group in left_out for key in self.store.tree.members(group)}
        gone.update(key for key in library.items if not self.shows(key))
        library.cards = {key: card for key, card in library.cards.items() if key not in gone}
        store.library = library
        copy = MapScene(store, Selection(), self._theme, self._painter)
        copy.colour_by(self.legend)
        copy.light(self._cards.lit)
        return copy

    def shows(self, item_id: str) -> bool:
        return self._cards.shows(item_id)

    @property
    def legend(self) -> Legend | None:
        return self._cards.legend

    @property
    def cards(self) -> Mapping[str, Card]:
        return self.store.library.cards

    @cached_property
    def extent(self) -> Box | None:
        return bounds(continent.box for continent in self.atlas.continents.values())

    def card_at(self, x: float, y: float) -> str | None:
        key = max(self.cards_in(Box(x, y, 0, 0)), key=self._cards.stacking, default=None)
        can_aim = self.camera.zoom >= ICON_ZOOM or key in self.selection.keys
        return key if can_aim else None

    def cards_in(self, box: Box) -> Iterable[str]:
        return filter(self.shows, self.atlas.index.within(box))

    def group_at(self, x: float, y: float) -> str | None:
        """The group whose name is at this point, or else the innermost that shows there."""
        camera, point = self.camera, Box(*self.camera.to_screen(x, y), 0, 0)
        for label, *_ in self._sprites:
            is_name = label.wording.role != Role.TITLE and label.group in self.store.tree.paths
            if is_name and overlap(point, label.box(camera)):
                return label.group
        regions = self.atlas.regions_along(self.atlas.path_at(x, y))
        shut = (region for region in regions if not is_open(region, camera.zoom))
        return next(shut, regions[-1]).group if regions else None

    def click_ground(self, x: float, y: float) -> None:
        self.selection.select(group=self.group_at(x, y))

    def drop(self, dx: float, dy: float, x: float, y: float) -> None:
        self.dropped.send((dx, dy, x, y))

    def open_at(self, x: float, y: float) -> None:
        self.opened.send(None)

    def remove_selected(self) -> None:
        self.removing.send(None)

    def prepare(self) -> bool:
        return self.atlas.catch_up()

    def paint(self, surface: Surface) -> Iterator[bool]:
        camera, tree = surface.camera, self.store.tree
        yield from (False for _ in paint_land(surface, self.atlas, self._theme, self._colour_of))
        regions = regions_in_view(self.atlas, camera)
        layout = LabelLayout(self.store, camera, extent, self._frame(camera))
        self._announce_place(camera)
        yield from (True for _ in self._letter(surface, layout, regions))
        yield from (True for _ in self._cards.paint(surface, layout.is_covered))
        if camera.zoom >= TEXT_ZOOM:
            shown = (region for region in regions if not is_filling(region, camera.zoom))
            for region, cell in signposts(self.atlas, shown):
                ink = self._theme.legible(self._colour_of(region.group))
                paint_signpost(surface.pen, tree.name(region.group), cell, ink)
                yield True

    def paint_over(self, surface: Surface) -> None:
        self.outline(surface, self.selection.group)
        if surface.camera.zoom < TEXT_ZOOM:
            self._cards.paint_lit(surface)
        if surface.camera.zoom * LABEL_RANGE > self._lettered_zoom:  # or they would pile up
            paint_labels(surface, self._sprites)

    def outline(self, surface: Surface, group: str | None) -> None:
        regions = [] if group is None else self.atlas.regions_along(self.atlas.path_of(group))
        if regions and regions[-1].group == group:
            paint_outline(surface, regions[0], regions[-1], self._theme.accent)

    def _letter(
        self, surface: Surface, layout: LabelLayout, regions: list[Region]
    ) -> Iterator[None]:
        """Lay out and draw the labels, in short steps. The old ones show until it is done."""
        zoom = surface.camera.zoom
        if zoom < TEXT_ZOOM:
            yield from layout.add_names(regions)
            if not (self._sprites and 1 / LABEL_RANGE < zoom / self._lettered_zoom < LABEL_RANGE):
                yield from self._show_labels(surface, layout.labels)  # a quick zoom gets no further
            if zoom >= TITLE_ZOOM and not self.legend:
                yield from layout.add_titles(regions, self.shows)
        yield from self._show_labels(surface, layout.labels)

    def _show_labels(self, surface: Surface, labels: list[Label]) -> Iterator[None]:
        sprites = []
        for label in labels:
            sprites.append(sprite(label, self._theme, self._colour_of(label.group), surface.ratio))
            yield
        self._sprites, self._lettered_zoom = sprites, surface.camera.zoom

    def _announce_place(self, camera: Camera) -> None:
        path = self.atlas.path_at(camera.x, camera.y) if camera.zoom > self._fit_zoom() else ()
        around, is_close = self.atlas.regions_along(path), camera.zoom >= TEXT_ZOOM
        self.entered.send(tuple(r.group for r in around if is_close or is_filling(r, camera.zoom)))

    def _colour_of(self, group: str) -> str:
        """Under a lens the land is grey."""
        return NO_GROUP if self.legend else colour_of_group(self.store, group)

    def _fit_zoom(self) -> float:
        return self.camera.zoom_to_fit(self.extent) if self.extent else 1

    def _frame(self, painted: Camera) -> Box | None:
        """While all of the Map shows: the screen, on a layer that reaches past its edges."""
        if painted.zoom != self._fit_zoom() or not self.extent:
            return None
        (x, y), width, height = (
            painted.to_screen(*centre(self.extent)),
            self.camera.width,
            self.camera.height,
        )
        return Box(x - width / 2, y - height / 2, width, height)

    def _on_diff(self, diff: Diff) -> None:
        after = diff.after
        if after.cards or after.entries or after.folders:
            vars(self).pop("extent", None)
            self._cards.forget()
        if after.cards or after.entries or after.folders or after.items:
            self.changed.send(None)
