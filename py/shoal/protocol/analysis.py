"""An analysis: the immutable result for a set of items, which all four views draw."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal

from shoal.model.record import Record
from shoal.model.settings import Setting

MOST_KEYWORDS = 100
MOST_CLUSTERS = 40  # whatever the least similarity: more circles than this cannot be read

Hits = tuple[int, ...]  # positions in Analysis.ids, in order


class SearchScope(Record, frozen=True):
    """Which items to analyse. With nothing set, the whole library."""

    query: str = ""
    like: str = ""  # an item's id, to find more like it
    group: str | None = None
    within: tuple[str, ...] | None = None  # a drill-down: these of the hits, in their order

    @property
    def is_ranked(self) -> bool:
        return bool(self.query or self.like)


class Clustering(Record, frozen=True):
    """How Buckshot is run."""

    cut: Literal["automatic", "count", "similarity"] = "automatic"
    count: int = 8
    least_similarity: float = 0.1
    keywords_only: bool = False
    keywords: int = 10  # the paper's k


class Request(Record, frozen=True):
    scope: SearchScope
    clustering: Clustering = Clustering()


class Keyword(Record, frozen=True):
    word: str
    weight: float  # Eq. 1
    hits: Hits
    values: tuple[float, ...]  # Eq. 2 for each of those hits, before rows are scaled


class Cluster(Record, frozen=True):
    name: str  # empty for the hits that could not be clustered
    colour: int | None
    hits: Hits
    x: float  # of its circle in the Sammon view
    y: float
    radius: float


class Node(Record, frozen=True):
    """A node of the Dendro map, in the unit circle."""

    parent: int  # a position in Analysis.tree; the root is first, and its own parent
    x: float
    y: float
    hits: Hits = ()  # only tips have them


Phrase = tuple[tuple[str, ...], ...]  # word by word, the library's spellings of each


class QueryWords(Record, frozen=True):
    """What became of a query's words in this library."""

    marks: tuple[str, ...] = ()  # the spellings that match
    phrases: tuple[Phrase, ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()  # as typed, and as sought
    missing: tuple[str, ...] = ()  # no item has them, or anything like them


class Analysis(Record, frozen=True):
    ids: tuple[str, ...] = ()  # best first
    words: QueryWords = QueryWords()
    keywords: tuple[Keyword, ...] = ()  # best first
    clusters: tuple[Cluster, ...] = ()  # largest first
    tree: tuple[Node, ...] = ()
    is_by_group: bool = False  # the clusters are the library's own groups


class KeywordCounts:
    """Which keywords any part of a result set holds."""

    def __init__(self, keywords: Iterable[Keyword], size: int) -> None:
        self.held: list[list[int]] = [[] for _ in range(size)]  # by hit
        self._widespread = set()
        for number, keyword in enumerate(keywords):
            for hit in keyword.hits:
                self.held[hit].append(number)
            if len(keyword.hits) > size / 2:
                self._widespread.add(number)

    def among(self, hits: Collection[int]) -> list[tuple[int, int]]:
        """Each keyword's number and how many of these hits hold it, most frequent first."""
        counts = Counter(number for hit in hits for number in self.held[hit])
        return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))

    def labels(self, hits: Collection[int]) -> list[int]:
        """The same order, but a keyword that most of the set holds would label every part alike."""
        return sorted((number for number, _ in self.among(hits)), key=self._widespread.__contains__)


CLUSTERING = Setting("clustering", Clustering, Clustering())
