"""What becomes of each bookmark in an export, going by its differences from what was imported."""

from collections import Counter

from shoal.language.wording import counted
from shoal.model.folders import Entry
from shoal.model.library import Library
from shoal.model.proposals import Why, proposal_key
from shoal.model.sources import Snapshot
from shoal.tree.differences import Step, differences
from shoal.tree.open_proposals import doubts, open_proposals

SAME, MOVED, ADDED = "in the same folder", "moved", "added"
REMOVED, JOINED, MISSING = "removed by you", "joined with another", "missing"
DOUBTFUL_MOVES = "Review lists {:,} of the moves as doubtful."


def account(library: Library, before: Snapshot, after: Snapshot) -> tuple[str, str]:
    """A headline, and remarks."""
    fates = {entry.id: SAME for entry in after.links()}
    for step, _, entry in differences(before, after):
        if not (isinstance(entry, Entry) and entry.url):
            continue
        if step is Step.REMOVE:
            fates[entry.id] = _loss(library, entry)
        elif step is Step.MOVE:
            fates[entry.id] = MOVED
        elif step is Step.ADD and proposal_key(Why.DELETED, entry.item) not in library.proposals:
            fates[entry.id] = ADDED
    counts = Counter(fates.values())
    if missing := counts[MISSING]:
        return f"{counted(missing, 'imported link')} would be missing from the file.", ""
    shown = (SAME, MOVED, ADDED, JOINED, REMOVED)
    sums = ", ".join(f"{counts[fate]:,} {fate}" for fate in shown if counts[fate])
    headline = f"Every link is accounted for: {sums}." if sums else "There are no links yet."
    return headline, _remarks(library, fates)


def _loss(library: Library, entry: Entry) -> str:
    if entry.id in library.entries:  # but it is no bookmark any more
        return MISSING
    if library.heir(library.entries, entry.id):
        return JOINED
    is_known = entry.item in library.removed or entry.item in library.items
    return REMOVED if is_known or not entry.item else MISSING


def _remarks(library: Library, fates: dict[str, str]) -> str:
    doubtful = sum(fates.get(library.filings[each.subject].id) == MOVED for each in doubts(library))
    deleted = sum(each.why == Why.DELETED for each in open_proposals(library))
    gone = f"{counted(deleted, 'link')} that you deleted in the browser"
    kept = f"Kept until you decide in Review: {gone}."
    parts = (doubtful, DOUBTFUL_MOVES.format(doubtful)), (deleted, kept)
    return " ".join(sentence for number, sentence in parts if number)
