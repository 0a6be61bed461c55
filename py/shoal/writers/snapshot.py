"""Remembering what an export held, to tell later what the person changed in the browser."""

from msgspec import json

from shoal.model.folders import MAIN
from shoal.model.library import Changes, Library
from shoal.model.record import make_id
from shoal.model.snapshots import SeenFolder, Snapshot, next_serial, title_mark
from shoal.writers.folders import ExportFolder

EXPORTS_KEPT = 4  # the person may have imported any of the last few


def remember_export(library: Library, top: ExportFolder) -> Changes:
    parents = {inner.id: folder.id for folder in top.walk() for inner in folder.folders}
    folders = {
        folder.id: SeenFolder(
            folder.name,
            parents.get(folder.id, MAIN),
            " ".join(entry.link.id + title_mark(entry.title) for entry in folder.links),
        )
        for folder in top.walk()
    }
    snapshots, key = library.snapshots, make_id(json.encode(folders, order="sorted"))
    if key in snapshots or not top.size:
        return Changes()
    exports = sorted((each.serial, name) for name, each in snapshots.items() if each.is_export)
    changes = Changes(snapshots={name: None for _, name in exports[: 1 - EXPORTS_KEPT]})
    changes.snapshots[key] = Snapshot(next_serial(snapshots), folders, is_export=True)
    return changes
