"""Which items some typed names draw, when their groups have none to show what belongs there."""

import re
from collections.abc import Sequence
from math import log

import numpy as np

from shoal.groups.names.grams import MOST_WORDS
from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.mentions import mentions
from shoal.groups.names.name import Glossary, Name
from shoal.groups.names.paths import NONE
from shoal.groups.names.truth import TRUE, Evidence, Truth
from shoal.numerics.arrays import Flags, Floats, Ints, dots
from shoal.numerics.sparse import Sparse

STEPS, OWN_SHARE = 2, 0.4  # of spreading to the neighbours: few links say their folder's name
# A list that is the whole tree is meant to hold all. The chance that a guess needs falls by this
# times the log of the names.
EASING, LEAST = 0.2, 0.03
PARENT = 0.3  # the power with which the parent's chance counts, which tells two senses apart
SPECIFICITY = 0.8  # the power with which it counts that a name is true of little else
SELDOM, SAME_TOPIC = 5, 0.58  # items that say a name, and its cosine to a heading
_LISTING = re.compile(r" (?:and|&|\+|/) |, ")
BLOCK = 400_000  # pairs of an item and a name at a time, which bounds the memory


def readings(evidence: Evidence, texts: Sequence[str]) -> list[list[Name]]:
    """Each name, each topic that it lists, and a near heading for a short one that few say."""
    glossary = evidence.glossary
    listed = [_topics(glossary, text) for text in texts]
    names = list({name: None for each in listed for name in each})
    counts = mentions(evidence.words, list(map(glossary.wordings, names))).column_lengths.tolist()
    cosines = dots(glossary.vectors([name.text for name in names]), glossary.prototypes)
    cosines[:, glossary.headings.needs_mention] = 0
    nearest = {
        name: glossary.heading(int(near.argmax()))
        for name, count, near in zip(names, counts, cosines, strict=True)
        if len(name.stems) <= MOST_WORDS
        and name.heading == NO_HEADING
        and count < SELDOM
        and near.max() > SAME_TOPIC
    }
    return [each + [nearest[name] for name in each if name in nearest] for each in listed]


def _topics(glossary: Glossary, text: str) -> list[Name]:
    whole = glossary.name(text)
    parts = map(glossary.name, _LISTING.split(text) if whole.heading == NO_HEADING else ())
    return [name for name in dict.fromkeys([whole, *parts]) if name.stems] or [whole]


def draw(
    truth: Truth, company: Sparse, names: Sequence[Name], parents: Sequence[Name], is_all: bool
) -> tuple[Ints, Flags]:
    """Each place's name or NONE, and whether that is sure. `company` is of places by places."""
    count, step = company.shape[0], max(BLOCK // company.shape[0], 1)
    least = max(TRUE - EASING * log(len(names)) * is_all, LEAST)
    labels, (best, chance) = np.full(count, NONE), np.zeros((2, count), np.float32)
    for start in range(0, len(names), step):
        own = _spread(truth, company, names[start : start + step])
        appeals = own * (own > least) / np.maximum(own.sum(axis=0), 1) ** SPECIFICITY
        if any(parent.stems for parent in parents[start : start + step]):
            above = _spread(truth, company, parents[start : start + step]) ** PARENT
            appeals *= above / above.max(axis=0)
        columns = appeals.argmax(axis=1)
        rows = np.flatnonzero(appeals.max(axis=1) > best)
        labels[rows] = start + columns[rows]
        best[rows], chance[rows] = appeals[rows, columns[rows]], own[rows, columns[rows]]
    return labels, chance > TRUE


def _spread(truth: Truth, company: Sparse, names: Sequence[Name]) -> Floats:
    """Places by names. Neighbours can add to what is true, but not take it away."""
    places, columns = np.divmod(np.arange(company.shape[0] * len(names)), len(names))
    spread = own = truth.chances(names, places, columns).reshape(-1, len(names))
    for _ in range(STEPS):
        spread = OWN_SHARE * own + (1 - OWN_SHARE) * (company @ spread)
    return np.maximum(spread, own * (own > TRUE))
