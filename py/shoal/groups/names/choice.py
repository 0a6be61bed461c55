"""Names for sets that are given as they are: a search's clusters, or a group to be renamed."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from shoal.groups.names.namer import Namer, Option
from shoal.groups.names.truth import TRUE
from shoal.numerics.arrays import Ints

ASKED = 0.5  # of its score is left to a name that only repeats the query that found the sets
PASSABLE = 0.3  # the mean chance that a name needs, if no true one is left


def free_names(
    namer: Namer,
    options: Sequence[Option],
    beside: Collection[str],
    above: Collection[str],
    only_true: bool,
) -> Iterator[str]:
    """The names that a set could take among these siblings and under these parents, best first."""
    glossary = namer.truth.glossary
    taken = set(map(glossary.name, beside)) | glossary.at_or_above(list(map(glossary.name, above)))
    for option in options:
        if (option.truth >= TRUE or not only_true) and option.name not in taken:
            yield namer.written(option.name)


def distinct_names(namer: Namer, sets: Sequence[Ints], asked: str = "") -> list[str]:
    """A name for every set, true if possible. The surest choices go first."""
    glossary, names, used = namer.truth.glossary, [""] * len(sets), set[str]()
    query = glossary.stems_of(asked)

    def rank(option: Option) -> tuple[bool, float]:
        is_asked = any(stems <= query for stems in glossary.wordings(option.name))
        return option.truth < TRUE, -option.score * (ASKED if is_asked else 1)

    offered = (
        (o, n) for n, each in enumerate(namer.options(sets)) for o in each if o.truth > PASSABLE
    )
    for option, n in sorted(offered, key=lambda pair: rank(pair[0])):
        if not names[n] and (name := namer.written(option.name)).casefold() not in used:
            names[n] = name
            used.add(name.casefold())
    last_resort = namer.lists.last_resort(glossary.language)
    numbered = (f"{last_resort} {k}" if k > 1 else last_resort for k in count(1))
    return [name or next(numbered) for name in names]
