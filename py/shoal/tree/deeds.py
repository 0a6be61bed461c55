"""Operations on a tree, counted in words."""

from collections import Counter
from collections.abc import Iterable

from shoal.language.wording import counted
from shoal.tree.differences import Operation, Step

# A step, the kind of node, words with {} for the count, and the noun that is counted.
Deed = tuple[Step, type, str, str]


def deeds_told(operations: Iterable[Operation], deeds: Iterable[Deed]) -> list[str]:
    """Such as "moves 40 links", for each of the deeds that is among the operations."""
    counts = Counter[tuple[Step, type]]((step, type(node)) for step, _, node in operations)
    return [
        words.format(counted(count, noun, noun.replace("copy", "copie") + "s"))
        for step, kind, words, noun in deeds
        if (count := counts[step, kind])
    ]
