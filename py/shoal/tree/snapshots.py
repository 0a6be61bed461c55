"""The library's tree spelt out, as a browser or a preview gets it."""

from collections.abc import Callable, Iterable
from sys import maxsize

from msgspec.structs import replace

from shoal.model.folders import MAIN, Entry, Folder, Node, lineage, root_folder
from shoal.model.items import Item
from shoal.model.library import Changes, Library
from shoal.model.record import make_id
from shoal.model.sources import Snapshot, Source, next_time, unpacked

EXPORTS_KEPT = 4  # the person may have imported any of the last few


def for_browser(library: Library) -> Snapshot:
    """The bookmarks, without the folders that hold only other things."""
    return snapshot_of(library, lambda item: item.is_bookmark)


def snapshot_of(library: Library, wanted: Callable[[Item], bool] = lambda _: True) -> Snapshot:
    items, folders, entries = library.items, library.folders, library.entries.values()
    kept = [entry for entry in entries if not entry.item or wanted(items[entry.item])]
    in_use = _with_parents(library, {entry.parent for entry in entries})
    own = (k for k, f in folders.items() if f.by_person and (f.is_imported or k not in in_use))
    needed = _with_parents(library, {MAIN, *own, *(entry.parent for entry in kept)})
    snapshot = Snapshot()
    nodes: list[Node] = [*(folders.get(key) or root_folder(key) for key in needed), *kept]
    for order, node in enumerate(in_order(library, nodes), 1):
        if isinstance(node, Folder):
            snapshot.folders[node.id] = replace(node, order=order, note="")
        else:
            snapshot.entries[node.id] = _spelt(node, items.get(node.item), order)
    return snapshot


def in_order(library: Library, nodes: Iterable[Node]) -> list[Node]:
    """What was put in a folder comes after what it had: folders by name, then links."""

    def rank(node: Node) -> tuple[int, bool, str, int, int, str]:
        order = node.order or maxsize
        if isinstance(node, Folder):
            return order, False, node.name.casefold(), 0, 0, node.id
        item = library.items.get(node.item)
        return order, True, "", item.added if item else 0, item.order if item else 0, node.id

    return sorted(nodes, key=rank)


def without_note(text: str, item: Item) -> str:
    """An export writes the note into the description, and it must not come back as one."""
    return text.removesuffix(item.note).rstrip() if item.note else text


def as_last_seen(library: Library) -> Snapshot:
    """What the browsers have, as far as Shoal knows."""
    every = Snapshot()
    for source in sorted(library.sources.values(), key=lambda source: source.at):
        if not source.is_export:
            seen = unpacked(source.tree)
            every.folders |= seen.folders
            every.entries |= seen.entries
    return every


def remember_export(library: Library, exported: Snapshot, now: int) -> Changes:
    """To tell later what the person changed in the browser that took it."""
    sources, tree = library.sources, exported.packed()
    if (key := make_id(tree)) in sources or not exported.entries:
        return Changes()
    changes = Changes(sources={key: Source(next_time(now, sources.values()), tree, is_export=True)})
    exports = sorted((each.at, name) for name, each in sources.items() if each.is_export)
    changes.sources |= {name: None for _, name in exports[: 1 - EXPORTS_KEPT]}
    return changes


def forget_exports_of(library: Library, undone: Changes) -> Changes:
    """What was exported after an import that is now undone would pass for a browser's state."""
    sources = library.sources
    read = (
        old.at
        for key, old in undone.sources.items()
        if old and not old.is_export and (key not in sources or sources[key].at < old.at)
    )
    since = min(read, default=maxsize)
    return Changes(
        sources={k: None for k, each in sources.items() if each.is_export and each.at > since}
    )


def forget_links(library: Library, item_ids: set[str]) -> Changes:
    """No source may keep the title or the address of what is gone for good."""
    changes = Changes()
    for key, source in library.sources.items():
        seen = unpacked(source.tree)
        rest = {name: entry for name, entry in seen.entries.items() if entry.item not in item_ids}
        if len(rest) < len(seen.entries):
            changes.sources[key] = replace(source, tree=Snapshot(seen.folders, rest).packed())
    return changes


def _with_parents(library: Library, folder_ids: Iterable[str]) -> set[str]:
    return {step for key in folder_ids for step in lineage(library.folders, key)}


def _spelt(entry: Entry, item: Item | None, order: int) -> Entry:
    if item is None:
        return replace(entry, order=order)
    text = item.text if entry.text is None else entry.text
    return replace(
        entry,
        order=order,
        created=entry.created or 1000 * (item.date or 0),
        title=item.title if entry.title is None else entry.title,
        text=f"{text}\n\n{item.note}".strip() if item.note else text,
        url=item.url or "",
        tags=item.tags,
        icon=item.icon,
    )
