"""Giving every item a card on the Map."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from msgspec.structs import replace

from shoal.engine.library_index import LibraryIndex
from shoal.layouts.grid import cell_boxes
from shoal.layouts.map.colours import colour_regions
from shoal.layouts.map.land import BLOCK_COLUMNS, BLOCK_ROWS
from shoal.layouts.map.layout import lay_out
from shoal.layouts.map.survey import Kinship, Survey
from shoal.model.cards import CELL_HEIGHT, CELL_WIDTH, PLAIN, Card
from shoal.model.folders import TOP, UNSORTED, Folder
from shoal.model.library import Changes, Library
from shoal.numerics.arrays import Ints, unit_rows
from shoal.numerics.kmeans import sums_by_label
from shoal.tree.groups import Tree

BLOCK = 4000  # rows at a time, which bounds the memory


def place_cards(
    library_index: LibraryIndex, library: Library, earlier: Mapping[str, Card] = {}
) -> Changes:
    """A card for every item that has none, in the style of its earlier one. All must be filed."""
    ids = library_index.ids
    standing = np.array([item_id in library.cards for item_id in ids], bool)
    if standing.all():
        return Changes()
    cards = [library.cards[item_id] for item_id in ids if item_id in library.cards]
    rectangles = np.zeros((len(ids), 4))
    rectangles[standing] = np.reshape([(c.x, c.y, c.width, c.height) for c in cards], (-1, 4))
    x, y = (rectangles[:, :2] + rectangles[:, 2:] / 2).T
    points = x / (CELL_WIDTH * BLOCK_COLUMNS) + 1j * y / (CELL_HEIGHT * BLOCK_ROWS)
    boxes = cell_boxes(rectangles, CELL_WIDTH, CELL_HEIGHT)
    paths, numbers = _number_groups(ids, library)
    survey = Survey(
        library_index.topical, partial(_kinship, library_index), paths, standing, boxes, points
    )
    lay_out(survey, numbers.get(UNSORTED, -1))
    rows = np.flatnonzero(~standing)
    lefts = np.floor(points[rows].real * BLOCK_COLUMNS).astype(int) * CELL_WIDTH
    tops = np.floor(points[rows].imag * BLOCK_ROWS).astype(int) * CELL_HEIGHT
    placed = zip(
        *(part.tolist() for part in (rows, lefts, tops, _centrality(survey)[rows])), strict=True
    )
    changes = Changes(cards={ids[row]: Card(x, y, centrality=c) for row, x, y, c in placed})
    for item_id, old in earlier.items():
        if old.style != PLAIN and (card := changes.cards.get(item_id)):
            changes.cards[item_id] = replace(card, style=old.style)
    changes.folders.update(_recoloured(survey, numbers, library))
    return changes


def _centrality(survey: Survey) -> Ints:
    """Each row's cosine to the middle of its group, in hundredths."""
    middles = unit_rows(sums_by_label(survey.vectors, survey.leaves))
    blocks = np.array_split(np.arange(len(survey.leaves)), len(survey.leaves) // BLOCK + 1)
    cosines = [np.einsum("ij,ij->i", survey.vectors[b], middles[survey.leaves[b]]) for b in blocks]
    hundredths: Ints = np.rint(100 * np.concatenate(cosines).clip(0)).astype(int)
    return hundredths


def _kinship(library_index: LibraryIndex) -> Kinship:
    return Kinship(library_index.neighbourhood.diffused, library_index.neighbours.rows)


def _recoloured(survey: Survey, numbers: dict[str, int], library: Library) -> dict[str, Folder]:
    """Only now is it known which new regions are neighbours, and so must differ in colour."""
    groups = {n: library.groups[key] for key, n in numbers.items() if key != UNSORTED}
    tops = {number: group for number, group in groups.items() if group.above == TOP}
    has_cards = np.bincount(survey.tops, survey.standing) > 0
    known = {n: group.colour for n, group in tops.items() if has_cards[n]}
    colours = colour_regions(survey, known, [number for number in tops if number not in known])
    return {tops[n].id: replace(tops[n], colour=colour) for n, colour in colours.items()}


def _number_groups(ids: list[str], library: Library) -> tuple[Ints, dict[str, int]]:
    """Each item's path of groups as numbers, with no gap among the top groups', and the numbers."""
    filed = [library.filings[item_id].group for item_id in ids]
    tree = Tree(library)
    paths = {group: tree.paths[group] or (UNSORTED,) for group in dict.fromkeys(filed)}
    depth = max(map(len, paths.values()))
    steps = [[path[min(level, len(path) - 1)] for path in paths.values()] for level in range(depth)]
    numbers = {
        group: n for n, group in enumerate(dict.fromkeys(g for level in steps for g in level))
    }
    table = np.array([[numbers[group] for group in level] for level in steps]).T
    places = {group: place for place, group in enumerate(paths)}
    return table[[places[group] for group in filed]], numbers
