"""Telling whether a file is a version of bookmarks that Shoal has read or written before."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from msgspec.structs import replace

from shoal.engine.imports.bookmarks.incoming import IncomingTree
from shoal.model.folders import ROOTS, TOOLBAR, lineage
from shoal.model.library import Library
from shoal.model.snapshots import Browser, SeenFolder, Snapshot

# Two files are versions of each other if they share this much of the earlier and of the later.
USUAL_SHARES = 0.5, 0.2
# The export of a whole browser, which its toolbar shows it to be, may have lost more than half.
SHARES_AFTER_A_CLEAR_OUT = 0.1, 0.8
FEWEST_SHARED = 2
# An export holds every source's links, so a file must also have some of its folders to be from it.
LEAST_AGREEMENT = 0.1


@dataclass
class Base:
    """The earlier version that a file is compared with."""

    key: str
    snapshot: Snapshot

    @cached_property
    def copies(self) -> dict[str, list[tuple[str, str]]]:
        """For each link, the folder and the title's mark of each of its entries."""
        copies: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for folder_id, folder in self.snapshot.folders.items():
            for link_id, mark in folder.entries():
                copies[link_id].append((folder_id, mark))
        return dict(copies)

    def lineage(self, folder_id: str) -> list[str]:
        return lineage(self.snapshot.folders, folder_id)


def earlier_versions(draft: Library, incoming: IncomingTree, browser: Browser) -> list[Base]:
    """The closest first. What two different browsers exported are never versions of each other."""
    limits = [USUAL_SHARES, *([SHARES_AFTER_A_CLEAR_OUT] if TOOLBAR in incoming.folders else [])]
    found = []
    for key, snapshot in draft.snapshots.items():
        if browser and snapshot.browser not in ("", browser):
            continue
        base = Base(key, snapshot)
        shared = len(base.copies.keys() & incoming.copies.keys())
        if shared >= min(FEWEST_SHARED, len(incoming.copies) or 1) and any(
            shared >= of_earlier * len(base.copies) and shared >= of_later * len(incoming.copies)
            for of_earlier, of_later in limits
        ):
            found.append(base)
    facts = _facts(incoming.seen()) if found else set()
    agreements = {base.key: _agreement(facts, base) for base in found}
    found = [b for b in found if not b.snapshot.is_export or agreements[b.key] >= LEAST_AGREEMENT]
    return sorted(found, key=lambda base: (-agreements[base.key], -base.snapshot.serial))


def restore_spellings(draft: Library, incoming: IncomingTree, base: Base) -> dict[str, str]:
    """Browsers respell the addresses that they import. Return the known id for each such link."""
    missing = {
        _plain(item.url): item
        for key in base.copies.keys() - incoming.copies.keys()
        if (item := draft.items.get(key)) and item.url
    }
    known_ids = {}
    for key in sorted(incoming.copies.keys() - draft.items.keys()) if missing else ():
        if item := missing.pop(_plain(incoming.copies[key][0].url or ""), None):
            copies = incoming.copies.pop(key)
            incoming.copies[item.id] = [replace(copy, id=item.id, url=item.url) for copy in copies]
            known_ids[key] = item.id
    return known_ids


def _plain(url: str) -> str:
    """With the host in lower case, no escapes, and a slash after a bare host."""
    scheme, _, rest = unquote(url).partition("://")
    host, _, path = rest.partition("/")
    return f"{scheme.lower()}://{host.lower()}/{path}"


def _agreement(facts: set[tuple[str, str]], base: Base) -> float:
    earlier = _facts(base.snapshot.folders)
    return len(facts & earlier) / len(facts | earlier)


def _facts(folders: Mapping[str, SeenFolder]) -> set[tuple[str, str]]:
    """Each titled link and each folder, with the name of the folder that it is in."""
    names = {key: folder.name for key, folder in folders.items() if key not in ROOTS}
    facts = {(name, names.get(folders[key].parent, "")) for key, name in names.items()}
    for key, folder in folders.items():
        facts.update((entry, names.get(key, "")) for entry in folder.links.split())
    return facts
