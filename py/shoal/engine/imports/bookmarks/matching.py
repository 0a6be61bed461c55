"""Which node of an earlier tree each node of a file is. Bookmark HTML has no ids to go by."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

from shoal.engine.imports.bookmarks.incoming import TreeFacts
from shoal.model.folders import ROOTS, Entry, Folder
from shoal.readers.addresses import page_key

MOST_HOLDERS = 50  # what more folders than this hold, such as a subfolder Docs, tells none apart

Matched = TypeVar("Matched", Folder, Entry)


def match(
    file: TreeFacts, base: TreeFacts, *, is_version: bool, known: Mapping[str, str] = {}
) -> dict[str, str]:
    """The base's id for each of the file's that has one. No two get the same.

    Only in a version of the base can anything have been renamed, moved or edited.
    """
    matcher = _NodeMatcher(file, base, known)
    matcher.match_folders(is_version)
    matcher.match_entries(is_version)
    return matcher.ids


def _with_own_date(folders: dict[str, Folder]) -> list[Folder]:
    """A browser gives all the folders of an import the same one."""
    counts = Counter(folder.created // 1000 for folder in folders.values())
    return [folder for folder in folders.values() if counts[folder.created // 1000] == 1]


class _NodeMatcher:
    """From the surest evidence to the least sure."""

    def __init__(self, file: TreeFacts, base: TreeFacts, known: Mapping[str, str]) -> None:
        self._file, self._base = file, base
        self.ids: dict[str, str] = {root: root for root in ROOTS} | dict(known)
        self._taken = set(self.ids.values())

    def match_folders(self, is_version: bool) -> None:
        ours, theirs = self._base.tree.folders, self._file.tree.folders
        shared = self._shared_contents()
        self._pair(theirs.values(), ours.values(), lambda folder, _: folder.guid)
        self._by_name(shared, needs_content=True)
        if is_version:
            self._pair(_with_own_date(theirs), _with_own_date(ours), lambda f, _: f.created // 1000)
        sizes = self._file.contents, self._base.contents
        for (new, old), count in shared.most_common():
            is_most = 2 * count >= max(len(sizes[0][new]), len(sizes[1][old]))
            if is_most and (is_version or theirs[new].name == ours[old].name):
                self._take(new, old)
        self._by_name(shared, needs_content=False)
        if is_version:
            was_empty = (folder for folder in ours.values() if not sizes[1][folder.id])
            is_empty = (folder for folder in theirs.values() if not sizes[0][folder.id])
            self._pair(is_empty, was_empty, lambda _, parent: parent, only_if_alone=True)

    def match_entries(self, is_version: bool) -> None:
        ours, theirs = self._base.copies, self._file.copies
        signs: list[Callable[[Entry, str | None], Hashable]] = [
            lambda entry, _: is_version and entry.guid,
            lambda entry, parent: (parent, entry.title, entry.created),
            lambda _, parent: parent,
        ]
        moves: list[Callable[[Entry, str | None], Hashable]] = [
            lambda entry, _: (entry.title, entry.created),
            lambda _, __: True,
        ]
        for address in ours.keys() & theirs.keys():
            new, old = theirs[address], ours[address]
            if is_version and address and len(new) == len(old) == 1:
                self._take(new[0].id, old[0].id)
                continue
            for sign in signs + moves * bool(is_version and address):
                self._pair(new, old, sign)
        if is_version:
            self._edited_addresses()

    def _edited_addresses(self) -> None:
        """A link that went and one that came are one, if all else about them says so."""
        new = [e for e in self._file.tree.entries.values() if e.url and e.id not in self.ids]
        old = [e for e in self._base.tree.entries.values() if e.url and e.id not in self._taken]
        signs: list[Callable[[Entry, str | None], Hashable]] = [
            lambda e, _: e.guid and (e.guid, not e.item),
            lambda e, parent: (parent, page_key(e.url)),
            lambda e, parent: e.created and e.title and (parent, e.title, e.created, not e.item),
        ]
        for sign in signs:
            self._pair(new, old, sign, only_if_alone=True)

    def _shared_contents(self) -> Counter[tuple[str, str]]:
        holders: defaultdict[str, list[str]] = defaultdict(list)
        for key in sorted(self._base.tree.folders.keys() - ROOTS):
            for thing in self._base.contents[key]:
                holders[thing].append(key)
        shared: Counter[tuple[str, str]] = Counter()
        for key in self._file.tree.folders:
            for thing in sorted(self._file.contents[key]) if key not in ROOTS else ():
                if len(holders[thing]) <= MOST_HOLDERS:
                    shared.update((key, old) for old in holders[thing])
        return shared

    def _by_name(self, shared: Counter[tuple[str, str]], *, needs_content: bool) -> None:
        """The same name in the same folder, level by level. Namesakes go by what they share."""
        likes: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        for (new, old), count in shared.items():
            likes[new].append((-count, old))
        ours, parents = self._base.tree.folders, list(ROOTS)
        for parent in parents:
            inner = (n for n in self._file.tree.children[parent] if isinstance(n, Folder))
            folders = [folder for folder in inner if folder.id not in ROOTS]
            parents += (folder.id for folder in folders)
            if (above := self.ids.get(parent)) is None:
                continue
            pairs = ((count, f, ours[old]) for f in folders for count, old in likes[f.id])
            for _, folder, earlier in sorted(pairs, key=lambda pair: pair[0]):
                if (earlier.parent, earlier.name) == (above, folder.name):
                    self._take(folder.id, earlier.id)
            if not needs_content:
                there = (n for n in self._base.tree.children[above] if isinstance(n, Folder))
                self._pair(folders, there, lambda folder, _: (folder.name,))

    def _pair(
        self,
        new: Iterable[Matched],
        old: Iterable[Matched],
        sign: Callable[[Matched, str | None], Hashable],
        *,
        only_if_alone: bool = False,
    ) -> None:
        """In order, those that are still free and have the same sign. It is given their parent."""
        waiting: defaultdict[Hashable, deque[str]] = defaultdict(deque)
        for node in old:
            if node.id not in self._taken and (mark := sign(node, node.parent)):
                waiting[mark].append(node.id)
        marks = {n.id: sign(n, self.ids.get(n.parent)) for n in new if n.id not in self.ids}
        counts = Counter(marks.values())
        for key, mark in marks.items():
            if waiting[mark] and not (only_if_alone and counts[mark] + len(waiting[mark]) > 2):
                self._take(key, waiting[mark].popleft())

    def _take(self, new: str, old: str) -> None:
        if new not in self.ids and old not in self._taken:
            self.ids[new] = old
            self._taken.add(old)
