"""The fitted weights of the two estimates that naming rests on. `fitting/names.py` writes them."""

import numpy as np
from msgspec import Struct

from shoal.numerics.arrays import Floats

Signs = dict[str, Floats]  # what an estimate goes by, with a value for each case


class Logistic(Struct, frozen=True):
    bias: float
    weights: dict[str, float]

    def __call__(self, signs: Signs, more: Floats | float = 0) -> Floats:
        odds = more + np.float32(self.bias) + sum(w * signs[key] for key, w in self.weights.items())
        chances: Floats = 1 / (1 + np.exp(-odds))
        return chances


class NameWeights(Struct, frozen=True):
    heading_is_true: Logistic
    phrase_is_true: Logistic
    phrase_is_name: Logistic
    name_direction: list[float]  # in the word tables' space, from poor names toward good ones
