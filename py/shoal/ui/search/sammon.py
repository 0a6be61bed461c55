"""The Sammon view: a circle for each cluster, nearer the more alike."""

from shoal.editor.search.labels import Disc, Labels
from shoal.protocol.analysis import Cluster
from shoal.ui.board.surface import font, lines_of, text_width
from shoal.ui.search.parts import PartsDrawing
from shoal.ui.search.shapes import LINE, circle, label, text
from shoal.ui.shell.theme import group_colour, mix
from shoal.writers.markup import Markup, join

MARGIN = 26
LARGEST_RADIUS = 96
MOST_STRETCH = 1.7  # along the longer side of the frame, to make room for labels
INSIDE = 0.92  # how far towards the rim a name may reach
DIGIT_WIDTH = 7
SIZES = (16, 14, 12.5, 11)  # of a name inside its circle; the largest that fits is used


class Sammon(PartsDrawing):
    def draw(self, width: int, height: int) -> Markup:
        results, theme = self.explorer.results, self.theme
        clusters = results.analysis.clusters
        self.parts, self.discs = results.clusters, _fitted(clusters, width, height)
        labels = Labels(width, height, self.discs)
        shapes: list[Markup | None] = []
        for number, (cluster, disc) in enumerate(zip(clusters, self.discs, strict=True)):
            colour, name = group_colour(cluster.colour), self.parts[number].name
            ink, count = theme.legible(colour), f"{len(cluster.hits):,}"
            ground = circle(
                disc, fill=mix(colour, theme.paper, 0.24), stroke=colour, stroke_width=1.5
            )
            if words := _inside(name, count, disc, ink):
                shapes.append(self.shape(number, ground, words))
            else:
                has_room = disc.radius > DIGIT_WIDTH * len(count) / 2
                figure = text(count, disc.centre, SIZES[-1], fill=ink) if has_room else None
                shapes += [
                    self.shape(number, ground, figure),
                    label(labels, disc, 1j, name, theme, ink),
                ]
        return join(*shapes)


def _fitted(clusters: tuple[Cluster, ...], width: int, height: int) -> list[Disc]:
    """As large as the frame allows. The layout lies flat, so an upright frame stands it up."""
    long, short = max(width, height) - 2 * MARGIN, min(width, height) - 2 * MARGIN
    left, right = min(c.x - c.radius for c in clusters), max(c.x + c.radius for c in clusters)
    top, bottom = min(c.y - c.radius for c in clusters), max(c.y + c.radius for c in clusters)
    scale = min(long / (right - left), short / (bottom - top), LARGEST_RADIUS)
    stretch = min(long / (right - left) / scale, MOST_STRETCH)
    discs = []
    for c in clusters:
        along, across = (c.x - (left + right) / 2) * stretch, c.y - (top + bottom) / 2
        offset = complex(along, across) if width >= height else complex(across, along)
        discs.append(Disc(complex(width, height) / 2 + offset * scale, c.radius * scale))
    return discs


def _inside(name: str, count: str, disc: Disc, ink: str) -> Markup | None:
    """The name over the count, if the name fits the circle with no word broken."""
    for size in SIZES:
        face = font(size, 600)
        longest_word = max(text_width(word, face) for word in name.split())
        lines = lines_of(name, face, max(2 * INSIDE * disc.radius - size, longest_word + 1), 3)
        height = (len(lines) + 1) * size * LINE
        widest = max(text_width(line, face) for line in lines)
        corner = abs(complex(widest, height - size)) / 2
        if "…" not in lines[-1] and corner < INSIDE * disc.radius:
            first = disc.centre - 1j * (height - size * LINE) / 2
            at = [first + 1j * n * size * LINE for n in range(len(lines) + 1)]
            named = (
                text(line, at[n], size, fill=ink, font_weight=600, class_="label")
                for n, line in enumerate(lines)
            )
            return join(*named, text(count, at[-1], size * 0.85, fill=ink))
    return None
