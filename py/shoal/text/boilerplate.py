"""What sites add to every title or description, such as "- YouTube". It would group by site.

A stretch runs from one punctuation mark to the next, and is known by the sum of its words' hashes.
"""

from dataclasses import replace

import numpy as np

from shoal.numerics.arrays import Flags, Ints
from shoal.numerics.words import Field
from shoal.text.scan import Scan

LEAST_PAGES, LEAST_SHARE = 3, 0.15  # of a site's pages that must repeat a stretch
PRIME = 1_000_003  # mixes a site into a stretch's code


def mark_boilerplate(scan: Scan, known: Ints | None = None) -> tuple[Scan, Ints]:
    """With the codes of the repeated stretches, by which a later scan can know them."""
    hashes = np.fromiter(map(hash, scan.keys), np.int64)[scan.tokens]
    in_host, sites = scan.fields == Field.HOST, np.zeros(scan.height, np.int64)
    np.add.at(sites, scan.rows[in_host], hashes[in_host])

    starts = np.flatnonzero(~scan.joined)
    rows, fields = scan.rows[starts], scan.fields[starts]
    prose = np.flatnonzero((fields <= Field.TEXT) & (sites[rows] != 0))
    site, stretch = sites[rows[prose]], np.add.reduceat(hashes, starts)[prose]
    codes = stretch + PRIME * site
    least = np.maximum(LEAST_PAGES, LEAST_SHARE * _repeats(sites)[rows[prose]])
    is_repeated = (_repeats(codes) >= least) | np.isin(codes, () if known is None else known)
    is_added = np.zeros(len(starts), bool)
    is_added[prose] = is_repeated | (stretch == site)

    is_title = fields == Field.TITLE
    has_own_title = np.bincount(rows[is_title & ~is_added], minlength=scan.height) > 0
    is_added &= ~is_title | has_own_title[rows]
    flags = np.repeat(is_added, np.diff(starts, append=len(hashes))) | _signed(scan, hashes, sites)
    marked = np.where(flags, np.uint8(Field.BOILERPLATE), scan.fields)
    return replace(scan, fields=marked), np.unique(codes[is_repeated])


def _signed(scan: Scan, hashes: Ints, sites: Ints) -> Flags:
    """The site's name in "Rye loaf on Vimeo" and "Ada on Twitter: ...", which no mark sets off."""
    flags: Flags = (scan.fields == Field.TITLE) & scan.joined & ~np.roll(scan.joined, -1)
    ends = np.flatnonzero(flags)
    flags[ends] = (hashes[ends] == sites[scan.rows[ends]]) & (hashes[ends - 1] == hash("on"))
    return flags


def _repeats(values: Ints) -> Ints:
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[inverse]
