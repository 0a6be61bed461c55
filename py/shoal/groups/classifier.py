"""Which group a row belongs in, by a vote of the filed rows that are most similar to it."""

from dataclasses import dataclass

import numpy as np

from shoal.groups.similarity import Similarity
from shoal.numerics.arrays import Floats, Ints, sample_rows
from shoal.numerics.neighbours import Neighbours, top_columns

VOTERS = 16
SHARPNESS = 3  # a vote weighs its similarity to this power, so one close row beats many vague ones
NAME_WEIGHT = 3.0  # and e to this times the row's cosine to the name of the voter's group
ELSEWHERE = 0.2  # the vote for none of the groups, which decides where nothing filed is similar
MOST_PAIRS = 2_000_000  # rows times examples that are compared one by one
FEWEST_COMPARED = 2000  # examples, however many the rows
BLOCK = 256  # rows at a time, which bounds the memory
END = -1  # in a path, after its last group


@dataclass(frozen=True, eq=False)
class Votes:
    """A line for each row, and a column for each of its voters."""

    groups: Ints
    shares: Floats  # they sum to less than 1, by the vote for elsewhere

    @staticmethod
    def cast(vectors: Floats, similarities: Floats, groups: Ints, names: Floats) -> "Votes":
        """`groups` has each voter's group, and `names` a vector for each group."""
        weights = np.maximum(similarities, 0) ** SHARPNESS
        total = weights.sum(axis=1, keepdims=True)
        weights *= np.exp(NAME_WEIGHT * np.einsum("rd,rvd->rv", vectors, names[groups]))
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
        return Votes(groups, weights * total / (total + ELSEWHERE))

    def totals(self) -> Floats:
        """For each voter, the share that its group has in all."""
        return _pooled(self.groups, self.shares)

    def winners(self, paths: Ints) -> Ints:
        """Down the tree, at each level to the branch with most votes.

        `paths` has a line for each group: the groups from the top down to it, then END.
        """
        rows, left = np.arange(len(self.groups)), self.shares + 1e-12
        for steps in paths.T[: (paths[self.groups] != END).sum(axis=2).max() + 1]:
            branches = steps[self.groups]
            chosen = branches[rows, _pooled(branches, left).argmax(axis=1)]
            left = left * (branches == chosen[:, None])
        winners: Ints = self.groups[rows, left.argmax(axis=1)]
        return winners

    def support(self, groups: Ints, paths: Ints) -> Floats:
        """The mean share of each row's group and of those above it: a near miss is partly right."""
        own = paths[groups][:, None]
        is_step = own != END
        agreement = ((paths[self.groups] == own) & is_step).sum(axis=2) / is_step.sum(axis=2)
        support: Floats = (self.shares * agreement).sum(axis=1)
        return support


def nearest_examples(similarity: Similarity, rows: Ints, examples: Ints) -> Neighbours:
    """No row is its own example. Where there are too few, the rest have a similarity of 0."""
    examples = examples[sample_rows(len(examples), max(MOST_PAIRS // len(rows), FEWEST_COMPARED))]
    found = Neighbours(
        np.full((len(rows), VOTERS), examples[0]), np.zeros((len(rows), VOTERS), np.float32)
    )
    step = max(min(BLOCK, MOST_PAIRS // len(examples)), 1)
    for start in range(0, len(rows), step):
        block = slice(start, start + step)
        scores = similarity.between(rows[block], examples)
        scores[rows[block, None] == examples] = 0
        columns, best = top_columns(scores, VOTERS)
        found.rows[block, : best.shape[1]] = examples[columns]
        found.cosines[block, : best.shape[1]] = best
    return found


def _pooled(keys: Ints, shares: Floats) -> Floats:
    pooled: Floats = np.einsum("rvw,rw->rv", keys[:, :, None] == keys[:, None], shares)
    return pooled
