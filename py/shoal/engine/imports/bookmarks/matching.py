"""Which of the library's folders each folder of a file is. Bookmark HTML has no ids to go by."""

from collections import Counter, defaultdict
from itertools import count

from shoal.engine.imports.bookmarks.incoming import IncomingTree
from shoal.engine.imports.bookmarks.versions import Base
from shoal.model.folders import ROOTS, TOOLBAR, UNSORTED_FOLDER
from shoal.model.groups import TOP
from shoal.model.library import Library
from shoal.model.record import make_id
from shoal.model.ways import WAY


def match_folders(incoming: IncomingTree, draft: Library, base: Base | None) -> dict[str, str]:
    """The library's id for each of the file's. No two folders get the same."""
    ids = {root: root for root in ROOTS}
    if base:
        matcher = _BaseMatcher(incoming, base, ids)
        matcher.by_name()
        matcher.by_content()
        matcher.by_name()  # again, for what is inside the folders that were renamed or moved
    _match_the_rest(incoming, draft, ids)
    return ids


class _BaseMatcher:
    def __init__(self, incoming: IncomingTree, base: Base, ids: dict[str, str]) -> None:
        self._incoming, self._earlier, self._ids = incoming, base.snapshot.folders, ids
        self._free = self._earlier.keys() - ids.keys()
        # For each of the file's folders, how many of its links each earlier folder had.
        self._votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._sizes: Counter[str] = Counter()
        for key, copies in incoming.copies.items():
            for copy in copies:
                folder = copy.places[0].folder
                self._sizes[folder] += 1
                self._votes[folder].update({earlier for earlier, _ in base.copies.get(key, ())})

    def by_name(self) -> None:
        """The same name in the same folder. Of several such, the one with most of its links."""
        named: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for key, earlier in self._earlier.items():
            named[earlier.parent, earlier.name].append(key)
        for folder in self._incoming.folders.values():
            if folder.id in self._ids or folder.parent not in self._ids:
                continue
            parent = self._ids[folder.parent]
            # Chrome puts on the toolbar what it imports, so a top folder may have changed roots.
            for above in [parent, *(ROOTS if parent in ROOTS else ())]:
                votes = self._votes[folder.id]
                twins = [key for key in named[above, folder.name] if key in self._free]
                twins = [key for key in twins if above == parent or votes[key]]
                if twins:
                    self._take(folder.id, max(twins, key=votes.__getitem__))
                    break

    def by_content(self) -> None:
        """A folder that was renamed or moved shares at least half its links and subfolders."""
        children = self._incoming.children()
        subfolders = Counter(earlier.parent for earlier in self._earlier.values())
        for key in reversed(self._incoming.folders):
            if key in self._ids:
                continue
            known = (self._ids[child] for child in children[key] if child in self._ids)
            votes = self._votes[key] + Counter(self._earlier[child].parent for child in known)
            size = self._sizes[key] + len(children[key])
            for other, shared in votes.most_common():
                if other in self._free and other != UNSORTED_FOLDER:
                    earlier_size = len(self._earlier[other].links.split()) + subfolders[other]
                    if 2 * shared >= max(size, earlier_size):
                        self._take(key, other)
                    break

    def _take(self, key: str, earlier: str) -> None:
        self._ids[key] = earlier
        self._free.remove(earlier)


def _match_the_rest(incoming: IncomingTree, draft: Library, ids: dict[str, str]) -> None:
    """A folder joins the folder or group that has its name and place, or else is new."""
    folders: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for known in sorted(draft.folders.values(), key=lambda folder: folder.order):
        folders[known.parent, known.name].append(known.id)
    groups = {
        (group.parent, group.name.casefold()): group.id
        for group in (draft.groups.values() if WAY.get(draft).kind != "topic" else ())
        if group.id not in draft.folders and group.id != TOOLBAR
    }
    taken = set(ids.values())
    for folder in incoming.folders.values():
        if folder.id in ids:
            continue
        parent = ids[folder.parent]
        group = groups.get((TOP if parent in ROOTS else parent, folder.name.casefold()))
        choices = [*folders[parent, folder.name], *([group] if group else [])]
        if not (key := next((key for key in choices if key not in taken), "")):
            salted = (make_id(folder.id, str(salt)) if salt else folder.id for salt in count())
            key = next(key for key in salted if key not in taken and key not in draft.folders)
        ids[folder.id] = key
        taken.add(key)
