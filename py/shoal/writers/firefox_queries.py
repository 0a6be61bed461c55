"""Firefox's saved searches and folder shortcuts, whose `place:` addresses name folders by GUID."""

import re

from msgspec.structs import replace

from shoal.dialects.firefox import FIREFOX_ROOTS, NUMBERED_FOLDER, QUERY
from shoal.model.library import Library
from shoal.model.sources import Snapshot
from shoal.tree.snapshots import as_last_seen

PARENT = re.compile(r"(?<=[:&]parent=)[\w-]+")
# Firefox's own folders, some of which it only pretends to have, are padded with underscores.
BUILT_IN = re.compile(r"[a-z]+__+v?")
ROOT_GUIDS: dict[str, str] = {known.root: known.guid for known in FIREFOX_ROOTS.values()}


def with_queries_mended(tree: Snapshot, library: Library) -> Snapshot:
    """A query for a folder that was merged away looks in the one that took it in."""
    if not (gone := {guid for missing in _missing(tree).values() for guid in missing}):
        return tree
    folders, heirs = dict(tree.folders), {}
    for old in as_last_seen(library).folders.values():
        if old.guid in gone and (heir := folders.get(library.heir(library.folders, old.id))):
            heirs[old.guid] = ROOT_GUIDS.get(heir.id) or heir.guid or old.guid
            folders[heir.id] = replace(heir, guid=heirs[old.guid])
    queries = {
        key: replace(entry, url=PARENT.sub(lambda guid: heirs.get(guid[0], guid[0]), entry.url))
        for key, entry in tree.entries.items()
        if entry.url.startswith(QUERY)
    }
    return Snapshot(folders, tree.entries | queries)


def count_empty_queries(tree: Snapshot) -> int:
    """Those that name a folder which the backup will not have."""
    return sum(map(bool, _missing(tree).values()))


def _missing(tree: Snapshot) -> dict[str, list[str]]:
    """For each query, what it calls the folders that are not in the tree."""
    guids = {folder.guid for folder in tree.folders.values()}
    return {
        key: NUMBERED_FOLDER.findall(entry.url)
        + [g for g in PARENT.findall(entry.url) if g not in guids and not BUILT_IN.fullmatch(g)]
        for key, entry in tree.entries.items()
        if entry.url.startswith(QUERY)
    }
