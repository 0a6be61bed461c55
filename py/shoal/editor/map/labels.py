"""What is written on the Map at a zoom: the groups' names, and their most central titles."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum, auto
from itertools import islice

from msgspec import Struct

from shoal.boards.card_index import Block, blocks_under
from shoal.editor.camera import Camera
from shoal.editor.map.atlas import Atlas
from shoal.editor.map.regions import Region, cell_box
from shoal.editor.store import Store
from shoal.model.cards import CELL_HEIGHT, CELL_WIDTH
from shoal.model.geometry import Box, centre, encloses, overlap
from shoal.model.items import Item

# In pixels across a region:
NAMED = 44  # from here a subgroup has its name
TOP_OPEN, OPEN = 170, 330  # its own subgroups show
FILLING = 720  # it fills the view, and its subgroups' names take the place of its own
ROOM_FOR_A_TITLE = 95
MOST_TITLES = 12  # in one region
ALWAYS_NAMED = 48  # of the largest top groups, whose names move aside until they find room
NUDGES = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (0, -2), (0, 2)]  # by half a label
FAR_NUDGES = sorted(
    ((across, down) for across in range(-4, 5) for down in range(-12, 13)),
    key=lambda nudge: (2.5 * nudge[0]) ** 2 + nudge[1] ** 2,
)
TITLE_SIZE = 11
SQUARE = 100  # pixels across the squares by which labels are looked up


class Role(IntEnum):
    TOP = auto()
    SUBGROUP = auto()
    TITLE = auto()


class Wording(Struct, frozen=True):
    text: str
    size: int
    role: Role


class Label(Struct, frozen=True):
    """It keeps its size on the screen, and its place beside a point of the board."""

    wording: Wording
    group: str
    anchor: tuple[float, float]
    offset: Box  # in pixels from the anchor
    is_apart: bool = False  # it found no room on its region

    def box(self, camera: Camera) -> Box:
        (x, y), offset = camera.to_screen(*self.anchor), self.offset
        return Box(x + offset.x, y + offset.y, offset.width, offset.height)


Measure = Callable[[Wording], tuple[float, float]]


def is_open(region: Region, zoom: float) -> bool:
    return region.side * zoom >= (OPEN if region.path[1:] else TOP_OPEN) and bool(region.parts)


def is_filling(region: Region, zoom: float) -> bool:
    return region.side * zoom >= FILLING and is_open(region, zoom)


def regions_in_view(atlas: Atlas, camera: Camera) -> list[Region]:
    """The shallower and then the larger first."""
    view, zoom = camera.view, camera.zoom
    regions = (
        region
        for continent in atlas.continents.values()
        for region in continent.walk(lambda r: overlap(r.box, view) and is_open(r, zoom))
    )
    in_view = (region for region in regions if overlap(region.box, view))
    return sorted(in_view, key=lambda region: (len(region.path), -region.side, region.path))


class LabelLayout:
    """Labels never overlap. One depends only on those near it, so a pan leaves it in its place."""

    def __init__(self, store: Store, camera: Camera, measure: Measure, frame: Box | None) -> None:
        """Top groups' names stay inside the frame, if there is one."""
        self.labels: list[Label] = []
        self._store, self._camera, self._measure, self._frame = store, camera, measure, frame
        self._boxes: defaultdict[Block, list[Box]] = defaultdict(list)

    def add_names(self, regions: Iterable[Region]) -> Iterator[None]:
        """In short steps, as are the titles."""
        zoom = self._camera.zoom
        for rank, region in enumerate(regions):
            across, name = region.side * zoom, self._store.tree.name(region.group)
            if is_filling(region, zoom):
                continue
            if len(region.path) == 1:
                wording = Wording(name, round(min(10 + across / 28, 23)), Role.TOP)
                nudges = FAR_NUDGES if rank < ALWAYS_NAMED else NUDGES[:1]
                if across >= NAMED / 4 or rank < ALWAYS_NAMED:
                    self._place(wording, region, region.anchor, nudges)
            elif across >= NAMED:
                name = name.upper() if is_open(region, zoom) else name  # above its parts' names
                wording = Wording(name, round(min(10 + across / 56, 17)), Role.SUBGROUP)
                self._place(wording, region, region.anchor, NUDGES)
            yield

    def add_titles(self, regions: Iterable[Region], shows: Callable[[str], bool]) -> Iterator[None]:
        library, zoom = self._store.library, self._camera.zoom
        for region in regions:
            room = min(int((region.side * zoom / ROOM_FOR_A_TITLE) ** 1.5), MOST_TITLES)
            if not room or is_open(region, zoom):
                continue
            members = (
                key for key in self._store.tree.members(region.group) if key in library.cards
            )
            central = sorted(members, key=lambda key: (-library.cards[key].centrality, key))
            titled = (key for key in central if shows(key) and _has_title(library.items[key]))
            for key in islice(titled, 4 * room):
                anchor = centre(library.cards[key])
                if self.is_covered(Box(*self._camera.to_screen(*anchor), 0, 0)):
                    continue  # before measuring, which takes far longer
                wording = Wording(library.items[key].label, TITLE_SIZE, Role.TITLE)
                room -= self._place(wording, region, anchor, NUDGES[:1])
                yield
                if not room:
                    break

    def is_covered(self, box: Box) -> bool:
        for square in blocks_under(box, SQUARE):
            for other in self._boxes.get(square, ()):
                if overlap(box, other):
                    return True
        return False

    def _place(
        self,
        wording: Wording,
        region: Region,
        anchor: tuple[float, float],
        nudges: Iterable[tuple[int, int]],
    ) -> bool:
        (width, height), camera = self._measure(wording), self._camera
        x, y = camera.to_screen(*anchor)
        for across, down in nudges:
            offset = Box((across - 1) * width / 2, (down - 1) * height / 2, width, height)
            box = Box(x + offset.x, y + offset.y, width, height)
            is_apart = not region.holds(*camera.to_board(*centre(box)))
            if wording.role == Role.TOP:
                fits = self._frame is None or encloses(self._frame, box)
            else:
                fits = not is_apart
            if fits and not self.is_covered(box):
                self.labels.append(Label(wording, region.group, anchor, offset, is_apart))
                for square in blocks_under(box, SQUARE):
                    self._boxes[square].append(box)
                return True
        return False


def signposts(atlas: Atlas, regions: Iterable[Region]) -> Iterator[tuple[Region, Box]]:
    """Among legible cards a label would hide text, so each name takes a free cell of its region."""
    taken: set[Box] = set()
    for region in sorted(regions, key=lambda region: -len(region.path)):
        x, y = region.anchor
        distances = [
            ((column * CELL_WIDTH - x) ** 2 + (row * CELL_HEIGHT - y) ** 2, column, row)
            for column, row in region.inland
        ]
        cells = (cell_box((column, row)) for _, column, row in sorted(distances))
        if free := next((c for c in cells if c not in taken and not atlas.index.within(c)), None):
            taken.add(free)
            yield region, free


def _has_title(item: Item) -> bool:
    return bool(item.title) and "://" not in item.title
