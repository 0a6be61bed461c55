"""Bringing in a workspace file's library without overwriting anything."""

from msgspec import json
from msgspec.structs import replace

from shoal.model.boards import collage_of, pieces_of
from shoal.model.groups import TOP, UNSORTED
from shoal.model.library import TABLES, Changes, Library, Table
from shoal.model.record import make_id
from shoal.model.tree import Tree
from shoal.model.ways import WAY
from shoal.protocol.jobs.imports import REMOVED, Imported, Report


def restore_workspace(library: Library, incoming: Library) -> Imported:
    """A library with no items takes it all as it is. Otherwise the new cards need placing."""
    changes = Changes()
    for name in TABLES:
        ours: Table = getattr(library, name)
        setattr(changes, name, {k: v for k, v in getattr(incoming, name).items() if k not in ours})
    refused = changes.items.keys() & library.removed.keys()
    new = changes.items.keys() - refused
    changes.items = {key: changes.items[key] for key in new}
    changes.removed = {key: r for key, r in changes.removed.items() if key not in library.items}
    changes.cards = {key: card for key, card in changes.cards.items() if key in new}
    _adopt_collages(library, incoming, changes)
    if library.items:
        changes.cards, changes.arrangements = {}, {}
        changes.settings.pop(WAY.key, None)
    elif WAY.get(library) != WAY.get(incoming):
        changes.update(WAY.change(WAY.get(incoming)))
    ids = _adopt_groups(library, incoming, changes)
    changes.filings = {
        key: replace(filing, group=ids.get(filing.group, UNSORTED))
        for key, filing in incoming.filings.items()
        if key in new
    }
    report = Report(len(new), len(incoming.items.keys() & library.items.keys()))
    report.feeds_added = len(changes.feeds)
    if refused:
        report.skip(REMOVED, len(refused))
    return Imported(changes, report)


def _adopt_collages(library: Library, incoming: Library, changes: Changes) -> None:
    """Two versions of one collage would cover each other, so the incoming one becomes a copy."""
    changes.pieces = {}
    for collage_id in sorted({piece.collage for piece in incoming.pieces.values()}):
        ours, theirs = (pieces_of(each, collage_id) for each in (library, incoming))
        if ours and ours != theirs:
            copy_id = make_id(collage_id, json.encode(theirs, order="sorted"))
            collage = collage_of(incoming, collage_id)
            if copy_id not in library.collages:
                copy = replace(collage, id=copy_id, name=f"{collage.name} (imported)")
                pieces = (replace(piece, collage=copy_id) for piece in theirs.values())
                changes.collages[copy_id] = copy
                changes.pieces |= {piece.key: piece for piece in pieces}
        elif not ours:
            changes.pieces |= theirs


def _adopt_groups(library: Library, incoming: Library, changes: Changes) -> dict[str, str]:
    """An incoming group joins the one with its id, or with its name in the same place."""
    by_name = {(g.parent, g.name.casefold()): g.id for g in library.groups.values()}
    ids = {TOP: TOP}
    changes.groups = {}
    for group in map(incoming.groups.__getitem__, Tree(incoming).below(TOP)):
        parent = ids[group.parent]
        twin = group.id if group.id in library.groups else None
        ids[group.id] = twin or by_name.get((parent, group.name.casefold()), group.id)
        if ids[group.id] not in library.groups:
            changes.groups[group.id] = replace(group, parent=parent)
    return ids
