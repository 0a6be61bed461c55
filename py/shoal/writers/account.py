"""Where each link goes in an export, found by comparing it with the tree that was imported."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from shoal.model.library import Library
from shoal.model.open_proposals import open_proposals
from shoal.model.proposals import Why
from shoal.model.wording import counted
from shoal.writers.folders import ExportFolder


@dataclass(frozen=True)
class Account:
    """Each counts links, however many folders have them."""

    stay: int
    move: int
    added: int  # no bookmarks file had them
    missing: int  # imported, and not in the export
    removed: int  # by the person, in Shoal
    doubtful: int  # of those that move
    further_copies: int  # entries of the export beyond each link's first
    spare_copies: int  # second entries that are left out
    deleted_in_browser: int  # and still in the export

    @property
    def headline(self) -> str:
        if self.missing:
            return f"{counted(self.missing, 'imported link')} would be missing from the file."
        parts = (self.stay, "in the same folder"), (self.move, "moved"), (self.added, "added")
        sums = ", ".join(f"{number:,} {what}" for number, what in parts if number)
        return f"Every link is accounted for: {sums}." if sums else "There are no links yet."

    @property
    def remarks(self) -> str:
        copies = counted(self.spare_copies, "second copy", "second copies")
        parts = (
            (self.doubtful, f"Review lists {self.doubtful:,} of the moves as doubtful."),
            (
                self.further_copies,
                f"Also kept: {counted(self.further_copies, 'second copy', 'second copies')}.",
            ),
            (
                self.removed,
                f"Left out: {counted(self.removed, 'link')} that you removed or merged.",
            ),
            (self.spare_copies, f"Joined: {copies}."),
            (
                self.deleted_in_browser,
                f"Kept until you decide in Review: {counted(self.deleted_in_browser, 'link')} "
                "that you deleted in the browser.",
            ),
        )
        return " ".join(sentence for number, sentence in parts if number)


def account(library: Library, before: ExportFolder, after: ExportFolder) -> Account:
    earlier, later = _holders(before), _holders(after)
    both = earlier.keys() & later.keys()
    moved = {key for key in both if not later[key] <= earlier[key]}
    waiting = open_proposals(library)
    imports = (snapshot for snapshot in library.snapshots.values() if not snapshot.is_export)
    read = {key for each in imports for f in each.folders.values() for key, _ in f.entries()}
    return Account(
        stay=len(both) - len(moved),
        move=len(moved),
        added=len(later) - len(both),
        missing=len(earlier) - len(both),
        removed=len(read & library.removed.keys()),
        doubtful=sum(each.why == Why.DOUBTFUL and each.subject in moved for each in waiting),
        further_copies=after.size - len(later),
        spare_copies=sum(max(earlier[key].total() - later[key].total(), 0) for key in both),
        deleted_in_browser=sum(each.why == Why.DELETED for each in waiting),
    )


def _holders(top: ExportFolder) -> dict[str, Counter[str]]:
    holders: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for folder in top.walk():
        for entry in folder.links:
            holders[entry.link.id][folder.id] += 1
    return holders
