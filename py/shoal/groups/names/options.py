"""Scores a set's candidates, alone and in pairs, by how well their vectors cover its items."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shoal.groups.names.candidates import OWN_NAME, Candidate
from shoal.numerics.arrays import Floats, dots

EVIDENCE_POWER = 0.15  # of coverage times specificity, which chose the shortlist already
PROPER_POWER = 0.3  # "Jazz" may hold anything of the kind, but "John Coltrane" is a promise
SLIGHT, SLIGHT_POWER = 0.05, 0.7  # under that evidence, a word is a few items' and not the set's
LEAST_FIT = 0.05
# The person's own name needs no help from the vectors, which may never have heard of it.
OWN_POWER, OWN_FIT = 0.7, 0.35
PAIR_COST = 0.84  # two names always cover more than one, so they must do so by this much
PAIR_EVIDENCE = 0.12  # with less, two words are more likely two accidents than two topics
MOST_ALIKE = 0.5  # the cosine of two names above which the second adds nothing
MOST_WORDS = 3


class Option(NamedTuple):
    score: float
    parts: tuple[Candidate, ...]


def options(found: Sequence[tuple[Candidate, Floats]], items: Floats) -> list[Option]:
    """From candidates with their vectors, and the vectors of the set's items."""
    candidates = [candidate for candidate, _ in found]
    meanings = np.array([meaning for _, meaning in found])
    evidence, forms, is_own, is_proper, words = np.array(
        [(c.evidence, c.form, c.is_own, c.is_proper, c.text.count(" ") + 1) for c in candidates]
    ).T
    total = items.sum(axis=0)
    cosines = dots(meanings, items) / max(float(total @ total) ** 0.5, 1e-6)
    fits = np.maximum(cosines.sum(axis=1), LEAST_FIT)  # the cosine to the set's centroid
    weights = np.sqrt(forms) * evidence ** np.where(is_proper, PROPER_POWER, EVIDENCE_POWER)
    weights *= np.minimum(evidence / SLIGHT, 1) ** SLIGHT_POWER
    scores = np.where(
        is_own, forms * (evidence**OWN_POWER + OWN_FIT * fits) / OWN_NAME, weights * fits
    )
    offered = [Option(score, (c,)) for score, c in zip(scores.tolist(), candidates, strict=True)]

    # The best may take a partner, and each item then goes by the name that suits it better.
    best = int(scores.argmax())
    weights *= np.minimum(evidence / PAIR_EVIDENCE, 1) ** 0.3
    pairs = PAIR_COST * np.maximum(cosines, cosines[best]).sum(axis=1)
    pairs *= np.minimum(weights, weights[best]) * (words + words[best] <= MOST_WORDS)
    pairs *= (dots(meanings[[best]], meanings)[0] < MOST_ALIKE) & (2 * fits > fits[best])
    first = candidates[best]
    return offered + [
        Option(score, (first, second))
        for score, second in zip(pairs.tolist(), candidates, strict=True)
        if score > scores[best] and first.stems.isdisjoint(second.stems)
    ]
