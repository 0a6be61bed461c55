"""A table for another language: published word vectors, turned into the English table's space."""

from pathlib import Path

import numpy as np
import wordfreq
from scipy.linalg import polar
from spacy.vocab import Vocab

from shoal.numerics.arrays import Floats, renumber, unit_rows
from shoal.numerics.kmeans import centroids
from shoal.text.table import WordTable
from shoal.text.tokens import key_of

WORDS = 80_000  # the commonest
ROWS = 9_000  # words share rows, which costs little: most are forms or kin of commoner ones
HALF_WEIGHT = 700  # the rank at which a word has half the weight of a rare one
ANCHOR_RANK, ANCHOR_LETTERS = 300, 4  # commoner or shorter words are false friends too often
RIDGE = 10.0


def fit_foreign(language: str, pipeline: Path, english: WordTable) -> tuple[dict[str, int], Floats]:
    """Each word's row, and the rows, from the folder of a spaCy pipeline."""
    vocab = Vocab().from_disk(pipeline / "vocab")
    hashes: dict[str, int] = {}
    for word_hash in vocab.vectors.key2row:  # commonest first
        if (word := vocab.strings[word_hash]).isalpha() and (key := key_of(word)).isalpha():
            hashes.setdefault(key, word_hash)
    words = list(hashes)
    if language == "russian":  # whose vectors come in alphabetical order
        frequencies = wordfreq.get_frequency_dict("ru")
        words.sort(key=lambda key: -frequencies.get(vocab.strings[hashes[key]], 0))
    del words[WORDS:]
    vectors = unit_rows(vocab.vectors.data[[vocab.vectors.key2row[hashes[key]] for key in words]])
    vectors = unit_rows(vectors - vectors.mean(axis=0))
    turned = vectors @ _turn(words, vectors, english)

    directions = unit_rows(turned)
    heads = directions[:ROWS].T
    blocks = np.array_split(directions, 40)
    labels = renumber(np.concatenate([(block @ heads).argmax(axis=1) for block in blocks]))
    ranks = np.unique(labels, return_index=True)[1]
    lengths = np.bincount(labels, np.linalg.norm(turned, axis=1)) / np.bincount(labels)
    usual = np.median(np.linalg.norm(english.vectors(np.arange(len(english.rows))), axis=1))
    lengths *= usual / np.median(lengths) * ranks / (ranks + HALF_WEIGHT)
    rows = centroids(directions, labels) * lengths[:, None].astype(np.float32)
    return dict(zip(words, labels.tolist(), strict=True)), rows


def _turn(words: list[str], vectors: Floats, english: WordTable) -> Floats:
    """A map learnt from names and loan words, which both languages spell alike.

    Regression finds what matters to topics, and a rotation keeps what has no English likeness.
    """
    rows = english.find(words)
    is_long = np.array([len(word) >= ANCHOR_LETTERS for word in words])
    anchors = np.flatnonzero((rows >= 0) & is_long & (np.arange(len(words)) > ANCHOR_RANK))
    here, there = vectors[anchors], unit_rows(english.vectors(rows[anchors]))
    regression = np.linalg.solve(here.T @ here + RIDGE * np.eye(here.shape[1]), here.T @ there)
    rotation = polar(here.T @ there)[0]
    maps = [each / np.linalg.norm(vectors @ each) for each in (regression, rotation)]
    turn: Floats = (maps[0] + maps[1]).astype(np.float32) * len(words) ** 0.5
    return turn
