"""What a newer export lacks. A file takes no link's last entry away, but only proposes to."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from shoal.model.folders import ROOTS, Entry, Folder, Node
from shoal.model.proposals import Proposal, Why
from shoal.model.sources import Snapshot, Source, unpacked
from shoal.tree.draft import TreeDraft
from shoal.tree.open_proposals import propose
from shoal.tree.trash import remove_items


class Deletions:
    def __init__(
        self, draft: TreeDraft, file: Snapshot, others: list[Source], *, trash_at: int = 0
    ) -> None:
        """`others` are the sources that may still have what this one has lost.

        With the time `trash_at` there is no doubt, so a link goes to the trash with no proposal.
        """
        self._trash_at = trash_at
        self._draft, self._library, self._file, self._others = draft, draft.library, file, others
        self.links = self.folders = 0  # that were deleted in the browser
        self.held_elsewhere = 0  # of those links
        self.spared = 0  # what a doubtful file lacks, and no proposal is about

    def follow(self, nodes: Iterable[Node], *, is_sure: bool) -> None:
        """Children come before their parents."""
        library, folders = self._library, []
        lost: defaultdict[str, dict[str, Entry]] = defaultdict(dict)  # by item
        for node in nodes:
            if isinstance(node, Folder):
                folders.append(node.id)
            elif (key := library.heir(library.entries, node.id)) and key not in self._in_file:
                self.links += bool(node.url)
                if key in self._in_others:
                    self.held_elsewhere += bool(node.url)
                else:
                    lost[library.entries[key].item][key] = library.entries[key]
        last = {key for key in lost if key and len(lost[key]) == len(library.entries_of(key))}
        homes = {library.entries_of(key)[0].id for key in last}
        spare = [
            entry for each in lost.values() for entry in each.values() if entry.id not in homes
        ]
        if is_sure:
            self._draft.drop(*spare)
        else:
            self.spared += sum(
                bool(entry.item not in last and not entry.is_separator) for entry in spare
            )
        if self._trash_at:
            remove_items(self._draft, sorted(last), self._trash_at)
        else:
            proposals = (Proposal(Why.DELETED, key) for key in sorted(last))
            self._draft.apply(propose(library, proposals))
        for key in folders:
            if key in library.folders and not (key in ROOTS or key in self._in_file):
                self._let_go(library.folders[key], last, is_sure)

    def _let_go(self, folder: Folder, proposed: set[str], is_sure: bool) -> None:
        """A deleted folder goes with its last link, which Review may still have to take."""
        if folder.id in self._in_others:
            return
        self.folders += 1
        inside = self._draft.inside(folder.id)
        is_proposed = all(node.item in proposed for node in inside if isinstance(node, Entry))
        if is_sure and not inside:
            self._draft.drop(folder)
        elif is_sure or (inside and is_proposed):
            self._draft.put(replace(folder, by_person=False, is_imported=False))
        else:
            self.spared += 1

    @cached_property
    def _in_file(self) -> set[str]:
        return self._held_by(self._file)

    @cached_property
    def _in_others(self) -> set[str]:
        return {key for other in self._others for key in self._held_by(unpacked(other.tree))}

    def _held_by(self, tree: Snapshot) -> set[str]:
        library = self._library
        held = {library.heir(library.entries, key) for key in tree.entries}
        return held | {library.heir(library.folders, key) for key in tree.folders}
