"""General topics, such as "Sports", for a group whose items seldom say the word."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from shoal.groups.names.candidates import Candidate
from shoal.groups.names.terms import without_plural
from shoal.numerics.arrays import Floats, dots, offsets_of

OFFERED = 4
# A topic that the items do not say needs this cosine to their centroid, and this share of the best
# cosine among the words that they do say.
LEAST_COSINE, LEAST_SHARE = 0.4, 0.86
OWN_WORDS_MARGIN = 0.02  # "rock music" must fit this much better than "rock" and "music" do
HEAD_START = 0.3  # a topic counts as if it had this much more coverage times specificity
SAID_FORM = 1.15  # for one that the items do say

Meant = tuple[Candidate, Floats]  # a candidate with its vector


class Topics:
    """One language's topics, in a library's space."""

    def __init__(
        self,
        entries: Sequence[str],
        embed: Callable[[Sequence[str]], Floats],
        stems_of: Callable[[str], frozenset[str]],
    ) -> None:
        """An entry is a name, perhaps with a colon and words that help to place it."""
        names = [entry.partition(":")[0] for entry in entries]
        self._names, self._stems_of = names, stems_of
        words = [name.split() if " " in name else [] for name in names]
        self._vectors = embed([*entries, *(word for each in words for word in each)])
        self._starts = len(names) + offsets_of(np.array([len(each) for each in words], np.intp))

    def near(self, centre: Floats, said: Sequence[Meant]) -> Iterator[Meant]:
        """The topics nearest to a set's centroid."""
        cosines = dots(centre[None], self._vectors)[0]
        evidence = {without_plural(candidate.text): candidate.evidence for candidate, _ in said}
        least = max([LEAST_COSINE, *(LEAST_SHARE * float(vector @ centre) for _, vector in said)])
        for n in np.argsort(-cosines[: len(self._names)])[:OFFERED].tolist():
            name = self._names[n]
            share = evidence.get(without_plural(name.lower()), 0)
            of_words = cosines[self._starts[n] : self._starts[n + 1]].tolist()
            if share or cosines[n] >= max([least, *(c + OWN_WORDS_MARGIN for c in of_words)]):
                counted, form = min(HEAD_START + share, 1), SAID_FORM if share else 1
                yield (
                    Candidate(None, name, self._stems_of(name), False, counted, form),
                    self._vectors[n],
                )
