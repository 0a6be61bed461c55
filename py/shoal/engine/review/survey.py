"""What the proposers need to know about the person's folders."""

from functools import cached_property

import numpy as np

from shoal.engine.groups.classify import has_topic
from shoal.engine.library_index import LibraryIndex
from shoal.language.folder_names import HeapName, heap_name
from shoal.model.folders import ROOTS
from shoal.model.library import Library
from shoal.model.proposals import Why
from shoal.numerics.arrays import Floats
from shoal.tree.groups import Tree
from shoal.tree.open_proposals import is_refused

# The mean cosine of two of a folder's links, below which they have no topic in common.
ONE_TOPIC = 0.12  # for a folder whose name says nothing
NO_TOPIC = 0.03  # for one whose name may be a topic's
SMALLEST_HEAP, SMALLEST_NAMED_HEAP = 3, 40


class FolderSurvey:
    def __init__(self, library_index: LibraryIndex, library: Library) -> None:
        self.index, self.library, self.tree = library_index, library, Tree(library)
        own = (group for group in library.groups.values() if group.by_person)
        self.folders = sorted(group.id for group in own if group.id not in ROOTS)
        self.name_kinds = {group: heap_name(library.groups[group].label) for group in self.folders}

    @cached_property
    def heaps(self) -> set[str]:
        """The folders whose own links have no topic."""
        return {group for group in self.folders if self._is_heap(group)}

    @cached_property
    def no_homes(self) -> set[str]:
        """The groups that no link should be sent to."""
        groups = self.library.groups.values()
        return self.heaps | {group.id for group in groups if not has_topic(group)}

    def is_refused(self, why: Why, group: str) -> bool:
        return is_refused(self.library, why, group, self.library.groups[group].above)

    def is_as_imported(self, item_id: str) -> bool:
        """Whether the item is where its file had it, rather than where it was put in Shoal."""
        return self.library.filings[item_id].placed == "given"

    def vectors(self, item_ids: list[str]) -> Floats:
        """Of those that say something."""
        vectors = self.index.vectors[self.index.rows_of(sorted(item_ids))]
        telling: Floats = vectors[vectors[:, -1] == 0]
        return telling

    def likeness(self, group: str) -> float:
        """The mean cosine of two of the group's own items."""
        vectors = self.vectors(self.tree.filed[group])
        count, total = len(vectors), vectors.sum(axis=0)
        return float(np.dot(total, total) - count) / (count * (count - 1)) if count > 1 else 0

    def _is_heap(self, group: str) -> bool:
        size, kind = len(self.tree.filed[group]), self.name_kinds[group]
        if kind is None:
            return size >= SMALLEST_NAMED_HEAP and self.likeness(group) < NO_TOPIC
        if size < SMALLEST_HEAP:
            return False
        is_catch_all = kind == HeapName.CATCH_ALL and not self.library.groups[group].above
        return is_catch_all or self.likeness(group) < ONE_TOPIC
