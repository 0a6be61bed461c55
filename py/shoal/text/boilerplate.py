"""What a site or feed adds to all its items, such as "- YouTube". It would group them by site.

Runs of words are known by sums of their words' hashes, mixed with their source's.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from zlib import crc32

import numpy as np

from shoal.numerics.arrays import Flags, Ints
from shoal.numerics.words import Field
from shoal.text.scan import Scan

# How many of a source's items must have a run, and what share of them.
LEAST_ITEMS, STRETCH_SHARE = 3, 0.15
LEAST_TEXTS, TEMPLATE_SHARE = 5, 0.4
TEMPLATE_WORDS = 3
PRIME = 1_000_003


class Boilerplate:
    """It remembers what it has found, and so knows it in a single later item."""

    def __init__(self, junk_titles: Iterable[str] = ()) -> None:
        """A stretch of a title that is one of `junk_titles`, as in "Home | Acme", counts too."""
        hashes = (_hashes(title.split()) for title in junk_titles)
        self._junk = np.array([words.sum() for words in hashes], np.int64)
        self._known: Ints = np.zeros(0, np.int64)

    def mark(self, scan: Scan, feeds: Sequence[str]) -> Scan:
        """`feeds` has each row's feed, or an empty string."""
        hashes = _hashes(scan.keys)[scan.tokens]
        in_host, sites = scan.fields == Field.HOST, np.zeros(scan.height, np.int64)
        np.add.at(sites, scan.rows[in_host], hashes[in_host])
        sources = _hashes(feeds)
        sources = np.where(sources == _hashes([""]), sites, sources)
        flags = self._stretches(scan, hashes, sites, sources) | _signatures(scan, hashes, sites)
        flags |= self._templates(scan, hashes, sources)
        return replace(scan, fields=np.where(flags, np.uint8(Field.BOILERPLATE), scan.fields))

    def _stretches(self, scan: Scan, hashes: Ints, sites: Ints, sources: Ints) -> Flags:
        """From one punctuation mark to the next: "| The New York Times", or the site's name."""
        starts = np.flatnonzero(~scan.joined)
        rows, fields = scan.rows[starts], scan.fields[starts]
        prose = np.flatnonzero((fields <= Field.TEXT) & (sources[rows] != 0))
        codes = np.add.reduceat(hashes, starts)[prose]
        is_added = np.zeros(len(starts), bool)
        is_added[prose] = self._recur(codes, rows[prose], sources, LEAST_ITEMS, STRETCH_SHARE)
        is_added[prose] |= codes == sites[rows[prose]]
        is_title = fields == Field.TITLE
        is_junk = np.zeros(len(starts), bool)
        is_junk[prose] = is_title[prose] & np.isin(codes, self._junk)
        has_own_title = (
            np.bincount(rows[is_title & ~is_added & ~is_junk], minlength=scan.height) > 0
        )
        is_added &= ~is_title | has_own_title[rows]
        return np.repeat(is_added | is_junk, np.diff(starts, append=len(hashes)))

    def _templates(self, scan: Scan, hashes: Ints, sources: Ints) -> Flags:
        """The fixed words around a blank: "The post ... appeared first on Acme"."""
        starts = np.flatnonzero((scan.fields == Field.TEXT) & (sources != 0)[scan.rows])
        starts = starts[: max(len(starts) - TEMPLATE_WORDS + 1, 0)]
        ends = starts + TEMPLATE_WORDS - 1
        starts = starts[(scan.rows[ends] == scan.rows[starts]) & (scan.fields[ends] == Field.TEXT)]
        codes = np.zeros(len(starts), np.int64)
        for step in range(TEMPLATE_WORDS):
            codes = codes * PRIME + hashes[starts + step]
        found = starts[self._recur(codes, scan.rows[starts], sources, LEAST_TEXTS, TEMPLATE_SHARE)]
        flags = np.zeros(len(hashes), bool)
        flags[found[:, None] + np.arange(TEMPLATE_WORDS)] = True
        return flags

    def _recur(self, codes: Ints, rows: Ints, sources: Ints, least: int, share: float) -> Flags:
        """Which runs are in enough of those rows of their source that have any. Rows ascend."""
        codes = codes * PRIME + sources[rows]
        kinds, source = np.unique(sources, return_inverse=True)
        sizes = np.bincount(source[np.flatnonzero(np.bincount(rows))], minlength=len(kinds))
        order = np.flatnonzero((sizes >= least)[source][rows])
        order = order[np.argsort(codes[order], kind="stable")]
        is_first = np.diff(codes[order], prepend=0) != 0
        is_new_row = is_first | (np.diff(rows[order], prepend=-1) != 0)
        firsts = order[is_first]
        holders = np.add.reduceat(is_new_row, np.flatnonzero(is_first), dtype=np.intp)
        is_common = holders >= np.maximum(least, share * sizes[source[rows[firsts]]])
        self._known = np.union1d(self._known, codes[firsts[is_common]])
        return np.isin(codes, self._known)


def _signatures(scan: Scan, hashes: Ints, sites: Ints) -> Flags:
    """The site's name in "Rye loaf on Vimeo" and "Ada on Twitter: ...", which no mark sets off."""
    flags: Flags = (scan.fields == Field.TITLE) & scan.joined & ~np.roll(scan.joined, -1)
    ends = np.flatnonzero(flags)
    flags[ends] = (hashes[ends] == sites[scan.rows[ends]]) & (hashes[ends - 1] == _hashes(["on"]))
    return flags


def _hashes(words: Sequence[str]) -> Ints:
    """Python's own differ from one visit to the next, and what is known is stored."""
    return np.array([crc32(word.encode(errors="replace")) for word in words], np.int64)
