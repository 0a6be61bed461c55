"""What the notice says of how a browser's export was read."""

from collections.abc import Iterator

from shoal.engine.imports.bookmarks.deletions import Deletions
from shoal.engine.imports.bookmarks.edits import EntryEdits
from shoal.engine.imports.bookmarks.follow import Follower
from shoal.engine.imports.bookmarks.recognition import Hints, Verdict
from shoal.language.wording import counted
from shoal.protocol.jobs.imports import Report

NEWER = "Read as a newer export of bookmarks that you have. In the browser: {}."
OLDER = "Read as an older export of bookmarks that you have, so only missing links were added."
AGAIN = "You have dropped this export before, so only missing links were added."
OTHER = "Read as another profile's bookmarks, or a part of yours, so nothing was taken away."


def tell_reading(report: Report, verdict: Verdict, hints: Hints) -> None:
    """And offer the reading that the person is likeliest to want instead."""
    if verdict.read_as == "newer":
        report.other_reading = "other"
    elif verdict.read_as == "older":
        report.remarks.append(AGAIN if verdict.is_repeat else OLDER)
        report.other_reading = "" if verdict.base and not verdict.base.distance else "newer"
    elif verdict.base:
        report.remarks.append(OTHER)
        report.other_reading = "newer"
    if hints.read_as:
        report.other_reading = ""


def newer_remarks(
    new: int, changed: int, follower: Follower, edits: EntryEdits, deletions: Deletions
) -> Iterator[str]:
    folders = len(follower.changed_folders) + deletions.folders
    parts = (
        (new, f"{counted(new, 'link')} new"),
        (changed, f"{counted(changed, 'link')} moved or edited"),
        (deletions.links, f"{counted(deletions.links, 'link')} deleted"),
        (folders, f"{counted(folders, 'folder')} changed"),
    )
    overruled = len(follower.overruled | edits.overruled)
    nothing = "nothing else changed" if overruled else "nothing changed"
    yield NEWER.format(", ".join(words for number, words in parts if number) or nothing)
    if overruled:
        yield f"Not taken over, as you changed the same in Shoal: {counted(overruled, 'change')}."
    if kept := deletions.held_elsewhere:
        yield f"Kept, since another profile still has them: {counted(kept, 'deleted link')}."
    if spared := deletions.spared:
        what = counted(spared, "folder, bookmarklet or copy", "folders, bookmarklets or copies")
        yield f"The file lacks so much that it may be only a part, so Shoal kept {what}."
