"""Carrying what the person did in the browser over to the groups, unless they did it in Shoal."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from shoal.engine.groups.folder_groups import FolderGroups
from shoal.model.arrangements import Arrangement
from shoal.model.folders import ROOTS, UNTITLED, lineage
from shoal.model.groups import TOP, Filing
from shoal.model.library import Library
from shoal.model.snapshots import SeenFolder
from shoal.model.tree import Tree
from shoal.model.ways import WAY, Way

LOOSE = ""  # in place of a folder's id, for a link that is in none of the person's


@dataclass(frozen=True)
class Move:
    earlier: frozenset[str]  # the folders that had the link
    later: tuple[str, ...]  # those that have it now, its home first


@dataclass
class BrowserChanges:
    moves: dict[str, Move] = field(default_factory=dict)
    changed: dict[str, SeenFolder] = field(default_factory=dict)  # renamed or moved; as they were
    deleted: set[str] = field(default_factory=set)  # folders


def follow(draft: Library, changes: BrowserChanges) -> None:
    """In the way that is in use, and in those that are shelved."""
    present = Arrangement(draft.groups, draft.filings, draft.cards)
    _Follower(draft, present, WAY.get(draft).key).apply(changes)
    for key, shelved in list(draft.arrangements.items()):
        own = Arrangement(dict(shelved.groups), dict(shelved.filings), dict(shelved.cards))
        _Follower(draft, own, key).apply(changes)
        draft.arrangements[key] = own


class _Follower:
    def __init__(self, draft: Library, arrangement: Arrangement, way_key: str) -> None:
        self._folders, self._cards = draft.folders, arrangement.cards
        self._groups, self._filings = arrangement.groups, arrangement.filings
        self._folder_groups = FolderGroups(draft, self._groups)
        self._is_by_topic = way_key == Way("topic").key
        self._way_key = way_key

    def apply(self, changes: BrowserChanges) -> None:
        moved = [key for key, was in changes.changed.items() if self._follow_folder(key, was)]
        for item_id, move in changes.moves.items():
            self._follow_link(item_id, move)
        if moved or changes.deleted:
            tree = Tree(Library(groups=self._groups, filings=self._filings))
            for item_id in (item_id for key in moved for item_id in tree.members(key)):
                self._lift(item_id)
            self._let_go(tree, changes.deleted & self._groups.keys())

    def _follow_folder(self, key: str, earlier: SeenFolder) -> bool:
        """Return whether its group moved."""
        if not (group := self._groups.get(key)):
            return False
        folder = self._folders[key]
        if folder.name != earlier.name and group.name == (earlier.name or UNTITLED):
            self._groups[key] = group = replace(group, name=folder.name or UNTITLED, by_person=True)
        if folder.parent == earlier.parent:
            return False
        if group.parent != (TOP if earlier.parent in ROOTS else earlier.parent):
            return False
        parent = step = self._group_for(folder.parent)
        while step not in (TOP, key):
            step = self._groups[step].parent
        if step == key or parent == group.parent:  # in Shoal, the new parent may be inside it
            return False
        self._groups[key] = replace(group, parent=parent, by_person=True)
        return True

    def _follow_link(self, item_id: str, move: Move) -> None:
        filing = self._filings.get(item_id)
        if not filing or (filing.group and filing.group in move.later):
            return
        was_there = filing.group in move.earlier
        if not was_there and (filing.by_person or self._is_by_topic):
            return  # also moved in Shoal; or filed by topic, which folders do not decide
        if not was_there and move.earlier.issuperset(move.later):
            return  # it only lost a copy
        del self._filings[item_id]
        self._lift(item_id)
        if self._is_by_topic and (group := self._group_for(move.later[0])):
            self._filings[item_id] = Filing(group, by_person=True)

    def _group_for(self, folder_id: str) -> str:
        """Made if the folder is new to this way. One that the person deleted stays gone."""
        for step in lineage(self._folders, folder_id)[1:]:
            if step in self._folders and self._way_key not in self._folders[step].grouped_in:
                self._folder_groups.add(step)
        return self._folder_groups.nearest(folder_id)

    def _let_go(self, tree: Tree, deleted: set[str]) -> None:
        """A deleted folder's group goes with its last link, which Review may still have to take."""
        for key in deleted:
            if tree.size(key) or not deleted.issuperset(tree.below(key)):
                self._groups[key] = replace(self._groups[key], by_person=False)
            else:
                del self._groups[key]

    def _lift(self, item_id: str) -> None:
        if item_id in self._cards and not self._cards[item_id].latched:
            del self._cards[item_id]
