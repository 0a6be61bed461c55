"""Colours for new regions, so that those of one colour lie far apart."""

import numpy as np

from shoal.layouts.map.land import CARDS_A_BLOCK
from shoal.layouts.map.pairing import means
from shoal.layouts.map.survey import Survey
from shoal.model.folders import PALETTE_SIZE


def colour_regions(survey: Survey, known: dict[int, int], new: list[int]) -> dict[int, int]:
    """A colour for each new top group, given those of the others. The largest chooses first."""
    if not new:
        return {}
    centres, sizes = means(survey.points, survey.tops), np.bincount(survey.tops)
    clearance = np.full((PALETTE_SIZE, len(sizes)), np.inf)  # to each colour's nearest group

    def take(top: int, colour: int) -> int:
        coasts = np.abs(centres - centres[top]) - (sizes[top] / (CARDS_A_BLOCK * np.pi)) ** 0.5
        clearance[colour] = np.minimum(clearance[colour], coasts)
        return colour

    for top, colour in known.items():
        take(top, colour % PALETTE_SIZE)
    largest_first = sorted(new, key=lambda top: -sizes[top])
    return {top: take(top, int(clearance[:, top].argmax())) for top in largest_first}
