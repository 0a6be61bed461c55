"""Filing for the two ways of organising that keep the person's folders."""

from shoal.engine.groups.assign import file_into, group_under
from shoal.engine.library_index import LibraryIndex
from shoal.model.groups import TOP, UNSORTED, Filing, Group
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.tree import Tree
from shoal.model.ways import Way, folder_group_id

Names = tuple[str, ...]


def file_by_folders(library_index: LibraryIndex, draft: Library, way: Way) -> None:
    """Give every item of the draft a filing."""
    folders = _FolderGroups(draft)
    loose, untidy = [], []
    for item_id in sorted(draft.items.keys() - draft.filings.keys()):
        item = draft.items[item_id]
        if way.kind == "tidy" and _is_inside(item, way.folder):
            untidy.append(item_id)
        elif names := next((folder.topic for folder in item.folders if folder.topic), None):
            draft.filings[item_id] = Filing(folders.group_for(names), by_person=True)
        else:
            loose.append(item_id)
    if untidy:
        _tidy(library_index, draft, untidy, folders.group_for(way.folder))
    if way.kind == "tidy":
        draft.filings.update(dict.fromkeys(loose, Filing(UNSORTED)))
    elif loose:
        draft.apply(file_into(library_index, draft, loose, draft.groups))


def _is_inside(item: Item, tidied: Names) -> bool:
    return any(folder.topic[: len(tidied)] == tidied for folder in item.folders)


def _tidy(library_index: LibraryIndex, draft: Library, item_ids: list[str], top: str) -> None:
    """A few newcomers join the subgroups that are there; more than those hold get their own."""
    tree = Tree(draft)
    if len(item_ids) <= tree.size(top):
        draft.apply(file_into(library_index, draft, item_ids, [top, *tree.below(top)]))
    else:
        draft.apply(group_under(library_index, draft, item_ids, top))
    for item_id in item_ids:  # nothing may leave the folder, however little it says
        if draft.filings[item_id].group == UNSORTED:
            draft.filings[item_id] = Filing(top)


class _FolderGroups:
    def __init__(self, draft: Library) -> None:
        self._groups = draft.groups
        self._by_name = {(g.parent, g.name.casefold()): g.id for g in draft.groups.values()}
        self._found: dict[Names, str] = {(): TOP}

    def group_for(self, names: Names) -> str:
        """The folder's group, even if it has been renamed or moved. Made if there is none."""
        if names not in self._found:
            group_id = folder_group_id(names)
            if group_id not in self._groups:
                parent = self.group_for(names[:-1])
                group_id = self._by_name.setdefault((parent, names[-1].casefold()), group_id)
                colour = sum(above == TOP for above, _ in self._by_name) if parent == TOP else 0
                self._groups.setdefault(group_id, Group(group_id, names[-1], parent, colour, True))
            self._found[names] = group_id
        return self._found[names]
