"""The English table's second fit: today's words, and what links under one heading share."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.linalg import polar
from scipy.sparse import csr_array

from shoal.fitting.english import main_axes, refined, usual_length
from shoal.fitting.knowledge import Headed, read_knowledge
from shoal.fitting.teachers import QUANTISED, teach
from shoal.fitting.training import as_csr
from shoal.model.items import Item
from shoal.numerics.arrays import Floats, numbered, unit_rows
from shoal.numerics.kmeans import means_by_label
from shoal.numerics.words import Field
from shoal.text.addresses import address_texts
from shoal.text.fields import scan_items
from shoal.text.meaning import word_counts
from shoal.text.sites import KnownSites
from shoal.text.space import FIELD_WEIGHTS
from shoal.text.table import WordTable, pieces_of

# A row's target is the teacher's vector of its own line, and beside that:
HEADING = 0.7  # of its last three headings
FELLOWS = 0.7  # the mean of the lines under the same headings
FIRST_FIT = 0.15  # its vector in the first table, which a stronger teacher taught
FELLOWS_DOUBT = 3
UNCURATED = 0.6  # the weight of a row that is no link of a curated list
PULL = 0.07  # of the first table on the rows
LONGEST_TEXT, ADDRESS_WORDS = 240, 8
UNIVERSITIES = "Hipo/university-domains-list"  # whose names would only teach places


def fit_headed(first: WordTable, folder: Path, cache: Path) -> tuple[dict[str, int], Floats]:
    """Each word's row, and the rows. They stay in the space that all tables share."""
    rows = [
        *read_knowledge(folder, "links"),
        *(
            row
            for row in read_knowledge(folder, "sites")
            if row.name and row.source != UNIVERSITIES
        ),
        *(row for row in read_knowledge(folder, "topics") if row.language == "en"),
    ]
    new_words, counts = _counts(first, [_item(row) for row in rows])
    prior = np.vstack([first.vectors(first.find(list(first.rows))), first.pieced(new_words) / 4])
    before = _centred(counts @ prior)

    lines = _centred(teach(QUANTISED, [_line(row) for row in rows], cache))
    paths = numbered("/".join(row.path) for row in rows)
    taught = lines + FELLOWS * means_by_label(lines, paths, doubt=FELLOWS_DOUBT)[paths]
    taught += HEADING * _centred(teach(QUANTISED, [_heading(row) for row in rows], cache))
    weights = np.array([1 if row.url and not row.subreddit else UNCURATED for row in rows], "f")
    axes = main_axes(taught * weights[:, None])[:, : first.width]
    turn = axes @ polar(unit_rows(taught @ axes).T @ before)[0]

    alone = _centred(teach(QUANTISED, new_words, cache)) @ turn
    prior[len(first.rows) :] += alone * usual_length(prior) / 2
    targets = unit_rows(unit_rows(taught @ turn) + FIRST_FIT * before)
    vectors = refined(prior, PULL, counts, targets, weights)
    return {word: row for row, word in enumerate([*first.rows, *new_words])}, vectors


def _counts(first: WordTable, items: Sequence[Item]) -> tuple[list[str], csr_array]:
    """The new words, and items by all words as the page weighs them.

    A word is new if three items have it, or two outside their addresses.
    """
    scan = scan_items(items, {}, (), KnownSites(b""), first.rows.__contains__)
    every, in_prose = np.ones(len(items), bool), np.arange(len(Field)) <= Field.TEXT
    keys, bag = word_counts(scan, FIELD_WEIGHTS, every)
    holders = [
        np.bincount(counted.indices[counted.data > 0], minlength=len(keys))
        for counted in (bag, word_counts(scan, in_prose * 1.0, every)[1])
    ]
    common = (keys[n] for n in np.flatnonzero((holders[0] >= 3) | (holders[1] >= 2)))
    new = sorted(key for key in common if key not in first.rows and key.isascii() and key.islower())
    places = {word: row for row, word in enumerate([*first.rows, *new])}
    return new, as_csr(bag).sqrt() @ as_csr(pieces_of(keys, places, len(places)))


def _item(row: Headed) -> Item:
    url = f"https://{row.site}" if row.site else row.url
    return Item(
        "", (row.title or row.name) if url else row.path[-1], url, text=row.text[:LONGEST_TEXT]
    )


def _line(row: Headed) -> str:
    """What the teacher reads. Of a link's address, that is the words that its title lacks."""
    said = " ".join(filter(None, [row.title or row.name, row.text]))
    if not row.url:
        return said if row.site else _heading(row)
    seen = set(re.findall("[a-z]+", said.lower()))
    words = re.findall(r"\b[a-z]{3,}\b", " ".join(address_texts(row.url)).lower())
    return " ".join(
        [said, *[word for word in dict.fromkeys(words) if word not in seen][:ADDRESS_WORDS]]
    )


def _heading(row: Headed) -> str:
    return ", ".join(row.path[-3:])


def _centred(vectors: Floats) -> Floats:
    return unit_rows(vectors - vectors.mean(axis=0))
