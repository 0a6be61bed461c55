"""The Dendro map: the top five levels of the linkage tree, spread around its root."""

from collections import Counter
from math import sqrt

from shoal.editor.search.labels import Disc, Labels
from shoal.editor.search.trail import Part
from shoal.ui.search.parts import PartsDrawing
from shoal.ui.search.shapes import circle, label, segment
from shoal.ui.shell.theme import mix
from shoal.writers.markup import Markup, join, tag

SIDE_ROOM, END_ROOM = 105, 36  # pixels beside and above the tree, for the tips' labels
MOST_STRETCH = 1.7
FORK_RADIUS, DOCUMENT_RADIUS, TIP_RADII = 4.5, 4.5, (6.5, 14)
REACH = 10  # a node is at least this large to the pointer


class Dendro(PartsDrawing):
    """Each subtree is one SVG group, so the style sheet lights it when its node is hovered."""

    def draw(self, width: int, height: int) -> Markup:
        results = self.explorer.results
        tree, subtrees = results.analysis.tree, results.subtrees
        across, down = width / 2 - min(SIDE_ROOM, width / 6), height / 2 - END_ROOM
        across, down = min(across, down * MOST_STRETCH), min(down, across * MOST_STRETCH)
        middle = complex(width, height) / 2
        largest = max(len(node.hits) for node in tree)
        self.parts = [Part(self._name(hits), hits) for hits in subtrees]
        self.discs = [
            Disc(
                middle + complex(node.x * across, node.y * down),
                _radius(len(node.hits), largest, min(across, down)),
            )
            for node in tree
        ]
        labels = Labels(width, height, self.discs)
        names = []
        for n in sorted(
            (n for n, node in enumerate(tree) if node.hits), key=lambda n: -len(tree[n].hits)
        ):
            ink = self.theme.legible(self._colour(n))
            outward = self.discs[n].centre - middle
            names.append(label(labels, self.discs[n], outward, self.parts[n].name, self.theme, ink))
        under: list[list[Markup]] = [[] for _ in tree]
        for n in reversed(range(len(tree))):
            subtree = tag("g", *under[n], self._node(n), class_="subtree")
            if n:
                under[tree[n].parent] += [self._branch(tree[n].parent, n), subtree]
        return join(subtree, *names)

    def _name(self, hits: tuple[int, ...]) -> str:
        """The most frequent keyword. Hits that have none go by the first one's title."""
        results = self.explorer.results
        if numbers := results.counts.labels(hits):
            return results.analysis.keywords[numbers[0]].word
        item = self.explorer.library.items.get(results.ids[hits[0]])
        return (item and item.label) or "Untitled"

    def _colour(self, number: int) -> str:
        """That of the cluster to which most of a tip's hits belong."""
        return Counter(map(self.explorer.colour, self.parts[number].hits)).most_common(1)[0][0]

    def _branch(self, parent: int, child: int) -> Markup:
        start, end = self.discs[parent].centre, self.discs[child].centre
        share = len(self.parts[child].hits) / len(self.parts[0].hits)
        return tag(
            "path",
            d=segment(start, end),
            stroke=mix(self.theme.accent, self.theme.paper, 0.32),
            stroke_width=1 + 5 * sqrt(share),
            stroke_linecap="round",
            class_="branch",
        )

    def _node(self, number: int) -> Markup:
        theme, disc = self.theme, self.discs[number]
        count = len(self.explorer.results.analysis.tree[number].hits)
        if count == 0:
            fill = theme.accent if number == 0 else mix(theme.accent, theme.paper, 0.55)
            node = circle(disc, fill=fill, stroke=theme.paper, stroke_width=1.5, class_="fork")
        elif count == 1:
            node = circle(disc, fill=theme.legible(self._colour(number)), class_="document")
        else:
            colour = self._colour(number)
            fill = mix(colour, theme.paper, 0.4)
            node = circle(disc, fill=fill, stroke=colour, stroke_width=1.5, class_="subcluster")
        reach = circle(
            Disc(disc.centre, max(disc.radius, REACH)), fill="none", pointer_events="all"
        )
        return self.shape(number, node, reach)


def _radius(hits: int, largest: int, room: float) -> float:
    if hits <= 1:
        return DOCUMENT_RADIUS if hits else FORK_RADIUS
    least, most = TIP_RADII
    return least + (max(min(most, room / 14), least) - least) * sqrt(hits / largest)
