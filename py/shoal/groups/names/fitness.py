"""The chance that a phrase is a folder's name at all: "Opera" is, and "John" is not."""

from collections.abc import Sequence

import numpy as np

from shoal.groups.names.candidates import Candidate
from shoal.groups.names.name import Glossary
from shoal.groups.names.weights import NameWeights, Signs
from shoal.groups.names.word_lists import WordLists
from shoal.numerics.arrays import Floats, dots, offsets_of


def fitness(
    phrases: Sequence[Candidate], glossary: Glossary, lists: WordLists, weights: NameWeights
) -> Floats:
    vectors = glossary.vectors([each.text for each in phrases])
    meaning = dots(vectors, np.array([weights.name_direction], np.float32))[:, 0]
    return weights.phrase_is_name(fitness_signs(phrases, glossary, lists) | {"meaning": meaning})


def fitness_signs(phrases: Sequence[Candidate], glossary: Glossary, lists: WordLists) -> Signs:
    words = [_telling(each.text.split(), lists) for each in phrases]
    lengths = np.array(list(map(len, words)), np.intp)
    weights = glossary.weigh([word for each in words for word in each])
    is_proper = np.array([each.is_proper for each in phrases], bool)
    is_coined = np.array([each.is_coined for each in phrases], bool)
    signs = {
        "form": np.log([each.form for each in phrases]),
        "a familiar heading": [bool(lists.familiar(each.text)) for each in phrases],
        "its lightest word": np.minimum.reduceat(weights, offsets_of(lengths)[:-1]) * ~is_coined,
        "a coined word": is_coined,  # whose weight the tables had nothing to learn from
        "several words": lengths > 1,
        "a name of several words": is_proper & (lengths > 1),
        "a name of one word": is_proper & (lengths == 1),
    }
    return {key: np.array(values, np.float32) for key, values in signs.items()}


def _telling(words: list[str], lists: WordLists) -> list[str]:
    return [word for word in words if word not in lists.linking_words] or words
