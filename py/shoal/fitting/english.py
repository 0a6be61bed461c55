"""The English table's first fit: rows whose sums imitate two sentence models."""

from pathlib import Path

import numpy as np
import wordfreq
from scipy.sparse import csr_array, diags_array

from shoal.fitting.packing import PARTS
from shoal.fitting.prior import learn_prior
from shoal.fitting.teachers import QUICK, STRONG, teach
from shoal.fitting.training import TrainingText
from shoal.numerics.arrays import Floats, unit_rows

WIDTH = 160
TAUGHT_WIDTH = 192  # principal components of each teacher
STRONG_LINES = 75_000
HALF_WEIGHT = 0.001  # the frequency at which a word starts at half the weight of a rare one
STRONG_PULL, QUICK_PULL = 0.5, 0.15  # of each prior on its rows
QUICK_SHARE = 0.8  # beside the strong teacher's rows; it has seen more lines
REACH = 0.8  # the length to which a line's sum is scaled: about its cosine to the target
ROUNDS, STEPS = 2, 8


def fit_english(text: TrainingText, cache: Path) -> Floats:
    """A row for each of the text's words."""
    rich = text.richest_lines(STRONG_LINES)
    rich_counts, counts = text.counts(rich), text.counts(text.lines)
    strong_lines, strong_words = _lessons(STRONG, rich, text.words, cache)
    quick_lines, quick_words = _lessons(QUICK, text.lines, text.words, cache)

    in_text = np.array([text.holders[word] for word in text.words]) / text.holders.total()
    at_large = np.array([wordfreq.word_frequency(word, "en") for word in text.words])
    weights = (HALF_WEIGHT / (HALF_WEIGHT + in_text)).astype(np.float32)[:, None]
    rarities = np.log(np.column_stack([in_text + 2e-7, at_large + 1e-8])) / 8
    features = np.hstack([strong_words, quick_words, rarities - rarities.mean(axis=0)])

    quick = refined(quick_words * weights, QUICK_PULL, counts, quick_lines)
    prior = learn_prior(features, np.sqrt(weights), rich_counts, strong_lines)
    prior *= usual_length(rich_counts @ quick) / usual_length(rich_counts @ prior)
    strong = refined(prior, STRONG_PULL, rich_counts, strong_lines)

    both = np.hstack([strong, QUICK_SHARE * quick])
    # Axes are dealt out to the parts in turn, so that each part has large and small ones.
    dealt = np.arange(WIDTH).reshape(-1, PARTS).T.ravel()
    rows: Floats = both @ main_axes(unit_rows(counts @ both))[:, dealt]
    return rows


def _lessons(
    teacher: str, lines: list[str], words: list[str], cache: Path
) -> tuple[Floats, Floats]:
    """The teacher's vectors of lines and of words alone, centred, on the lines' main axes."""
    of_lines, of_words = (teach(teacher, texts, cache) for texts in (lines, words))
    of_lines -= of_lines.mean(axis=0)
    of_words -= of_words.mean(axis=0)
    axes = main_axes(of_lines)[:, :TAUGHT_WIDTH]
    return unit_rows(of_lines @ axes), unit_rows(of_words @ axes)


def refined(
    prior: Floats, pull: float, counts: csr_array, targets: Floats, weights: Floats | float = 1
) -> Floats:
    """Minimise |XE - Y|² + pull |E - prior|² by preconditioned conjugate gradients.

    Only a sum's direction matters, so each round first scales X's rows by the sums they give.
    Each line's error is multiplied by its weight.
    """
    rows, targets = prior.copy(), (targets.T * weights).T
    for _ in range(ROUNDS):
        lengths = np.maximum(np.linalg.norm(counts @ rows, axis=1), 0.3)
        scaled = (diags_array(REACH * weights / lengths) @ counts).astype(np.float32)
        diagonal = (scaled**2).sum(axis=0)[:, None] + pull
        residual = scaled.T @ (targets - scaled @ rows) - pull * (rows - prior)
        direction = residual / diagonal
        size = (residual * direction).sum(axis=0)
        for _ in range(STEPS):
            effect = scaled.T @ (scaled @ direction) + pull * direction
            step = size / (direction * effect).sum(axis=0)
            rows += step * direction
            residual -= step * effect
            earlier, size = size, (residual**2 / diagonal).sum(axis=0)
            direction = residual / diagonal + size / earlier * direction
    return rows


def main_axes(vectors: Floats) -> Floats:
    """As columns, largest first. The page's own routine is made for a numpy without BLAS."""
    return np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1]


def usual_length(vectors: Floats) -> float:
    return float(np.median(np.linalg.norm(vectors, axis=1)))
