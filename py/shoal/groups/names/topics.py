"""General topics, such as "Sports", for a group whose items seldom say the word."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from shoal.groups.names.candidates import Candidate
from shoal.groups.names.terms import without_plural
from shoal.numerics.arrays import Floats, dots, offsets_of

OFFERED = 4
LEAST_COSINE = 0.4  # to the set's centroid
OWN_WORDS_MARGIN = 0.02  # "rock music" must fit this much better than "rock" and "music" do
UNSAID_EVIDENCE = 0.2  # a topic counts as if it had this coverage times specificity
SAID_FORM = 1.3  # for one that the items do say


class Topics:
    """One language's topics, in a library's space."""

    def __init__(
        self,
        names: Sequence[str],
        embed: Callable[[Sequence[str]], Floats],
        stems_of: Callable[[str], frozenset[str]],
    ) -> None:
        self._names, self._stems_of = names, stems_of
        words = [name.split() if " " in name else [] for name in names]
        self._vectors = embed([*names, *(word for each in words for word in each)])
        self._starts = len(names) + offsets_of(np.array([len(each) for each in words], np.intp))

    def near(self, centre: Floats, said: Sequence[Candidate]) -> Iterator[tuple[Candidate, Floats]]:
        """The topics nearest to a set's centroid, with their vectors."""
        cosines = dots(centre[None], self._vectors)[0]
        evidence = {without_plural(candidate.text): candidate.evidence for candidate in said}
        for n in np.argsort(-cosines[: len(self._names)])[:OFFERED].tolist():
            name = self._names[n]
            share = evidence.get(without_plural(name.lower()))
            of_words = cosines[self._starts[n] : self._starts[n + 1]].tolist()
            if share or cosines[n] >= max(
                [LEAST_COSINE, *(c + OWN_WORDS_MARGIN for c in of_words)]
            ):
                counted = max(share or 0, UNSAID_EVIDENCE)
                topic = Candidate(
                    None, name, self._stems_of(name), False, counted, SAID_FORM if share else 1
                )
                yield topic, self._vectors[n]
