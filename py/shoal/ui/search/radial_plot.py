"""Draws Radial. Dots of one colour share a path, so that thousands move in a frame."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from shoal.browser.ffi import Js
from shoal.editor.search.labels import Disc, Labels
from shoal.ui.search.delegation import set_markup
from shoal.ui.search.figure import Figure
from shoal.ui.search.shapes import circle, label, segment
from shoal.ui.shell.frames import Frames
from shoal.writers.markup import Markup, join, tag

SIDE_ROOM, END_ROOM = 90, 44  # pixels outside the rim, for labels and for pulling keywords out
HANDLE, HANDLE_REACH = 6.5, 14
DOT_REACH = 8
GRID = (0.25, 0.5, 0.75, 1)  # lengths of the vector sum at which rings are drawn
DIMMED = 0.28
DOTS_A_PATH = 60  # one path over the whole circle is far slower to fill than many small ones


class RadialPlot:
    def __init__(self, figure: Figure, frames: Frames) -> None:
        self._frames = frames
        self._figure, self._explorer, self._theme = figure, figure.explorer, figure.theme
        self.points: dict[int, complex] = {}  # by hit, on the screen
        self._rim = Disc(0, 1)
        self._dots: dict[int, str] = {}
        self._batches: list[list[int]] = []  # the hits of each path
        self._paths: list[Js] = []
        self._lit: list[int] = []
        self._ringed: list[int] = []
        self._lit_keywords: set[int] = set()
        self._moved: set[int] = set()

    def on_screen(self, point: complex) -> complex:
        return self._rim.centre + point * self._rim.radius

    def from_screen(self, at: complex) -> complex:
        """A keyword cannot be dragged out of the frame."""
        width, height = self._figure.size
        x, y = min(max(at.real, HANDLE), width - HANDLE), min(max(at.imag, HANDLE), height - HANDLE)
        return (complex(x, y) - self._rim.centre) / self._rim.radius

    def hit_at(self, at: complex) -> int | None:
        near = [(abs(point - at), hit) for hit, point in self.points.items()]
        distance, hit = min(near, default=(DOT_REACH, None))
        return hit if distance < DOT_REACH else None

    def draw(self, width: int, height: int) -> Markup:
        radial, theme = self._explorer.results.radial, self._theme
        radius = max(min(width / 2 - min(SIDE_ROOM, width / 6), height / 2 - END_ROOM), 20)
        self._rim = Disc(complex(width, height) / 2, radius)
        self.points, self._dots = {}, {}
        self._place(radial.positions())
        batches = [
            (colour, hits[start : start + DOTS_A_PATH])
            for colour, hits in self._by_colour(self.points).items()
            for start in range(0, len(hits), DOTS_A_PATH)
        ]
        self._batches, self._paths = [hits for _, hits in batches], []
        size = max(3, min(7, radius / 32, 130 / (1 + len(self.points)) ** 0.5))
        colours = (tag("path", stroke=colour, d=self._path(hits)) for colour, hits in batches)
        return join(
            circle(self._rim, fill=theme.card, stroke=theme.line, stroke_width=1.5, class_="rim")
            if radial.shows_rim
            else None,
            tag("g", class_="grid", fill="none", stroke=theme.line),
            tag(
                "g",
                tag("g", *colours, class_="dots"),
                tag("path", class_="ringed", stroke=theme.ink, stroke_width=size + 3),
                tag("g", class_="lit"),
                stroke_width=size,
                stroke_linecap="round",
            ),
            tag("g", class_="anchors"),
        )

    def mark(self) -> None:
        """A listed part's documents stand out, and so do the keywords of the one selected."""
        results, selection = self._explorer.results, self._explorer.selection
        is_picked = bool(results.shown or results.ticked)
        self._ringed = [hit for hit in self.points if results.ids[hit] in selection.keys]
        listed = [hit for hit in results.listed() if hit in self.points] if is_picked else []
        self._lit = [*listed, *self._ringed]
        self._lit_keywords = (
            set(results.counts.held[self._ringed[0]]) if len(self._ringed) == 1 else set()
        )
        self._figure.find(".dots").setAttribute("opacity", DIMMED if is_picked else 1)
        self._draw_over()
        shapes = self._anchors(results.radial.anchors).items()
        held = join(*(tag("g", shape, data_holds=keyword) for keyword, shape in shapes))
        set_markup(self._figure.find(".anchors"), held, "anchor")

    def follow(self, keyword: int) -> None:
        """Other keywords' labels stay where they are, until `settle`."""
        self._moved.add(keyword)
        self._frames.request(self._draw_moved)

    def settle(self) -> None:
        self._draw_moved()
        self._figure.mark()

    def _draw_moved(self) -> None:
        moved, self._moved = self._moved, set()
        if not (moved and self._figure.sheet.querySelector(".anchors")):  # the view may have gone
            return
        places: dict[int, complex] = {}
        for keyword in moved:
            places |= self._explorer.results.radial.positions(keyword)
        self._place(places)
        self._paths = self._paths or [*self._figure.find_all(".dots path")]
        for path, hits in zip(self._paths, self._batches, strict=True):
            if not places.keys().isdisjoint(hits):
                path.setAttribute("d", self._path(hits))
        self._draw_over()
        for keyword, shape in self._anchors(moved | self._lit_keywords).items():
            if holder := self._figure.find(f"[data-holds='{keyword}']"):
                set_markup(holder, shape, "anchor")

    def _place(self, positions: dict[int, complex]) -> None:
        centre, radius = self._rim.centre, self._rim.radius
        for hit, position in positions.items():
            self.points[hit] = point = centre + position * radius
            self._dots[hit] = f"M{int(point.real * 10)}e-1 {int(point.imag * 10)}e-1h0"

    def _by_colour(self, hits: Iterable[int]) -> dict[str, list[int]]:
        found = defaultdict(list)
        for hit in hits:
            found[self._explorer.colour(hit)].append(hit)
        return found

    def _path(self, hits: Iterable[int]) -> str:
        return "".join(map(self._dots.__getitem__, hits))

    def _draw_over(self) -> None:
        figure = self._figure
        lit = self._by_colour(self._lit)
        figure.find(".lit").innerHTML = join(
            *(tag("path", stroke=c, d=self._path(h)) for c, h in lit.items())
        )
        figure.find(".ringed").setAttribute("d", self._path(self._ringed))
        figure.find(".grid").innerHTML = self._grid()

    def _grid(self) -> Markup:
        radial, rim = self._explorer.results.radial, self._rim
        if not radial.shows_grid:
            return join()
        rings = (Disc(rim.centre, radial.shown_at(length).real * rim.radius) for length in GRID)
        spokes = (segment(rim.centre, self.on_screen(anchor)) for anchor in radial.anchors.values())
        return join(*map(circle, rings), tag("path", d="".join(spokes)))

    def _anchors(self, keywords: Collection[int]) -> dict[int, Markup]:
        anchors = self._explorer.results.radial.anchors
        discs = {n: Disc(self.on_screen(at), HANDLE) for n, at in anchors.items()}
        labels = Labels(*self._figure.size, discs.values())
        return {n: self._anchor(n, disc, labels) for n, disc in discs.items() if n in keywords}

    def _anchor(self, number: int, disc: Disc, labels: Labels) -> Markup:
        results, theme = self._explorer.results, self._theme
        word, is_held = results.analysis.keywords[number].word, number in self._lit_keywords
        is_lit = is_held or bool(results.shown and results.shown.name == word)
        colour = theme.accent if is_lit else theme.ink
        handle = tag(
            "g",
            circle(disc, fill=colour if is_lit else theme.card, stroke=colour, stroke_width=2),
            circle(Disc(disc.centre, HANDLE_REACH), fill="none", pointer_events="all"),
            label(labels, disc, disc.centre - self._rim.centre, word, theme, colour, 13),
            role="button",
            tabindex=0,
            aria_label=word,
            aria_pressed=is_lit,
            data_anchor=number,
        )
        if not is_held:
            return handle
        tie = segment(self.points[self._ringed[0]], disc.centre)
        return join(tag("path", d=tie, stroke=colour, stroke_dasharray="3 3"), handle)
