"""What the proposers need to know about the person's folders."""

from functools import cached_property

from shoal.engine.groups.classify import has_topic
from shoal.language.folder_names import HeapName, heap_name
from shoal.model.folders import ROOTS, TOOLBAR, TOP, lineage
from shoal.model.library import Library
from shoal.tree.bins import in_bins
from shoal.tree.groups import Tree


class FolderSurvey:
    """Of the tree as it is; make a new one after a change."""

    def __init__(self, library: Library) -> None:
        self.library, self.tree = library, Tree(library)
        self.binned = in_bins(library)
        own = (g for g in self.tree.below(TOP) if library.groups[g].by_person and g not in ROOTS)
        self.folders = [group for group in own if group not in self.binned]  # parents first
        self.name_kinds = {group: heap_name(self.tree.name(group)) for group in self.folders}

    @cached_property
    def topical(self) -> set[str]:
        """The groups whose names may be a topic's."""
        return {key for key, group in self.library.groups.items() if has_topic(group)} - self.binned

    @cached_property
    def heights(self) -> dict[str, int]:
        """The levels of folders under each, and under TOP."""
        heights = dict.fromkeys([TOP, *self.tree.paths], 0)
        for group in reversed([*self.tree.below(TOP)]):
            above = self.above(group)
            heights[above] = max(heights[above], heights[group] + 1)
        return heights

    def above(self, group: str) -> str:
        return self.library.groups[group].above

    def depth(self, group: str) -> int:
        return len(self.tree.paths[group])

    def deepens(self, giver: str, taker: str) -> bool:
        """Whether merging them would give the tree another level."""
        return self.depth(taker) + self.heights[giver] > self.heights[TOP]

    def root(self, group: str) -> str:
        return lineage(self.library.folders, group)[0]

    def is_on_toolbar(self, group: str) -> bool:
        return self.root(group) == TOOLBAR

    def is_mere_heap(self, group: str) -> bool:
        """Its name says that its links have no better place, and none above gives it a purpose."""
        kinds = [self.name_kinds.get(step) for step in self.tree.paths[group]]
        return HeapName.CATCH_ALL in kinds[-1:] and HeapName.PURPOSE not in kinds
