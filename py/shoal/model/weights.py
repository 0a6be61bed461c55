"""The features of relatedness, and their weights: whole percentages that always sum to 100."""

from itertools import accumulate, pairwise

Weights = tuple[int, ...]

FEATURES = (
    "Words",
    "Media type",
    "Site",
    "Document type",
    "Author",
    "Tags",
    "Folder",
    "Age",
    "Interest",
)
DEFAULT_WEIGHTS: Weights = (80, 1, 4, 1, 3, 5, 4, 1, 1)
WHOLE = 100


def move_divider(weights: Weights, divider: int, position: int) -> Weights:
    """Turn the divider after a feature to a percentage. It pushes the dividers in its way."""
    position = min(max(position, 0), WHOLE)
    ends = list(accumulate(weights[:-1]))
    ends = (
        [min(end, position) for end in ends[:divider]]
        + [position]
        + [max(end, position) for end in ends[divider + 1 :]]
    )
    return tuple(end - start for start, end in pairwise([0, *ends, WHOLE]))


def set_weight(weights: Weights, feature: int, weight: int) -> Weights:
    """Give one feature a weight. The others share the rest as now, or if all are 0, by default."""
    weight = min(max(weight, 0), WHOLE)
    others = [*weights[:feature], *weights[feature + 1 :]]
    if not any(others):
        others = [*DEFAULT_WEIGHTS[:feature], *DEFAULT_WEIGHTS[feature + 1 : len(weights)]]
    exact = [other * (WHOLE - weight) / sum(others) for other in others]
    shares = [int(share) for share in exact]
    by_remainder = sorted(range(len(shares)), key=lambda n: shares[n] - exact[n])
    for n in by_remainder[: WHOLE - weight - sum(shares)]:
        shares[n] += 1
    return (*shares[:feature], weight, *shares[feature:])
