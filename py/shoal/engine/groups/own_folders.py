"""Filing for the two ways of organising that keep the person's folders."""

from collections import Counter

from shoal.engine.groups.assign import file_into, file_items, group_under
from shoal.engine.groups.folder_groups import FolderGroups, group_the_folders
from shoal.engine.library_index import LibraryIndex
from shoal.model.folders import TOOLBAR
from shoal.model.groups import UNSORTED, Filing
from shoal.model.library import Changes, Library
from shoal.model.tree import Tree
from shoal.model.ways import TidiedFolder, Way


def file_by_folders(
    library_index: LibraryIndex, draft: Library, way: Way, earlier: Library
) -> None:
    """Give every item of the draft a filing. `earlier` is the library as Re-cluster found it."""
    group_the_folders(draft)
    tidied, heirs = TidiedFolder(draft.folders, way), _heirs(draft)
    loose, untidy = [], []
    for item_id in sorted(draft.items.keys() - draft.filings.keys()):
        home = tidied.home(draft.items[item_id])
        folder = home.folder if home and not home.is_loose else ""
        if folder == TOOLBAR and folder not in draft.groups:
            FolderGroups(draft, draft.groups).add(TOOLBAR)
        if folder in draft.groups and folder != tidied.id:
            draft.filings[item_id] = Filing(folder, by_person=True)
        elif folder in tidied.inside and tidied.id in draft.groups:
            untidy.append(item_id)
        elif folder in heirs:
            draft.filings[item_id] = Filing(heirs[folder])
        else:
            loose.append(item_id)
    if untidy:
        _tidy(library_index, draft, untidy, tidied.id)
    if way.kind == "tidy":
        draft.filings.update(dict.fromkeys(loose, Filing(UNSORTED)))
    elif loose:
        draft.apply(file_items(library_index, _without_toolbar(draft), earlier))


def _heirs(draft: Library) -> dict[str, str]:
    """For each folder that the person merged away, the group that has most of its links."""
    sizes: Counter[str] = Counter()
    moved: Counter[tuple[str, str]] = Counter()
    for item_id, filing in draft.filings.items():
        places = draft.items[item_id].places if item_id in draft.items else ()
        if places and places[0].folder not in draft.groups and not places[0].is_loose:
            sizes[places[0].folder] += 1
            moved[places[0].folder, filing.group] += filing.by_person
    return {
        folder: group
        for (folder, group), count in moved.items()
        if group and count > 1 and 2 * count > sizes[folder]
    }


def _without_toolbar(draft: Library) -> Library:
    """The toolbar holds what the person uses most, on any topic, so nothing is filed there."""
    if TOOLBAR not in draft.groups:
        return draft
    tree, rest = Tree(draft), draft.copy()
    rest.filings.update(dict.fromkeys(tree.members(TOOLBAR), Filing(UNSORTED, by_person=True)))
    rest.apply(Changes(groups=dict.fromkeys([TOOLBAR, *tree.below(TOOLBAR)])))
    return rest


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
