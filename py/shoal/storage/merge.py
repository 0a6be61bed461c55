"""Bringing in a workspace file's library. Nothing that the person made in either is lost."""

from msgspec import json
from msgspec.structs import replace

from shoal.model import privacy
from shoal.model.boards import collage_of, pieces_of
from shoal.model.card_index import CardIndex
from shoal.model.cards import PLAIN, Card
from shoal.model.expiry import KEEP_DAYS
from shoal.model.groups import TOP, UNSORTED, Group
from shoal.model.library import TABLES, Library, Table
from shoal.model.record import make_id
from shoal.model.settings import Setting
from shoal.model.tree import Tree
from shoal.model.ways import WAY
from shoal.model.wording import counted
from shoal.protocol.jobs.imports import REMOVED, Imported, Report
from shoal.storage.combining import combined_item, combined_setting, filled

# Any other table gains the records and the fields that it lacks, so a new one needs no code here.
WITH_OWN_RULES = {"items", "removed", "settings", "groups", "filings", "cards", "pieces"}
# No file may change what is fetched, or through whom.
PRIVATE = {each.key for each in vars(privacy).values() if isinstance(each, Setting)}
# These would rearrange or expire the items that are there, so only an empty library takes them.
SWEEPING = {WAY.key, KEEP_DAYS.key}
PRIVATE_LEFT_OUT = "Its settings for the proxy and for fetching were not applied."


def restore_workspace(library: Library, incoming: Library) -> Imported:
    """A library with no items takes it all as it is. Otherwise some cards may need placing."""
    draft, report = library.copy(), Report()
    for name in set(TABLES) - WITH_OWN_RULES:
        table: Table = getattr(draft, name)
        for key, record in getattr(incoming, name).items():
            if key not in library.removed:  # as a feed is once the person has unsubscribed
                table[key] = filled(table.get(key, record), record)
    _adopt_items(draft, incoming, report)
    _adopt_settings(draft, incoming, report, is_empty=not library.items)
    draft.arrangements.pop(WAY.get(draft).key, None)  # the way in use is never shelved
    _adopt_collages(library, draft, incoming)
    _adopt_filings(draft, incoming, _adopt_groups(draft, incoming), report)
    _adopt_cards(library, draft, incoming)
    changes = draft.changes_from(library)
    known = incoming.items.keys() & library.items.keys()
    restyled = (key for key, card in changes.cards.items() if card)
    report.updated = len(known & {*changes.items, *changes.filings, *restyled})
    report.already_there = len(known) - report.updated
    report.feeds_added = len(draft.feeds) - len(library.feeds)
    return Imported(changes, report)


def in_their_style(cards: dict[str, Card | None], incoming: Library) -> dict[str, Card]:
    """Of cards that were placed anew, those that had a style or a latch in the workspace."""
    return {
        key: replace(card, style=theirs.style, latched=card.latched or theirs.latched)
        for key, card in cards.items()
        if card and card.style == PLAIN and (theirs := incoming.cards.get(key))
        if theirs.latched or theirs.style != PLAIN
    }


def _adopt_items(draft: Library, incoming: Library, report: Report) -> None:
    differing = marked = 0
    for key, theirs in incoming.items.items():
        if ours := draft.items.get(key):
            draft.items[key], differs = combined_item(ours, theirs)
            differing += differs
            marked += theirs.starred > ours.starred or bool(theirs.note and not ours.note)
        elif key in draft.removed:
            report.skip(REMOVED)
        else:
            draft.items[key] = theirs
            report.added += 1
    for key in incoming.removed.keys() - draft.items.keys() - draft.feeds.keys():
        draft.removed.setdefault(key, incoming.removed[key])
    if differing:
        what = counted(differing, "item")
        report.remarks.append(f"{what} had another note or title in the backup. Both were kept.")
    if marked:  # nothing stored tells a mark that was cleared from one that was never made
        what = counted(marked, "item")
        report.remarks.append(
            f"{what} got a star or a note from the backup. You may have cleared it since."
        )


def _adopt_settings(draft: Library, incoming: Library, report: Report, *, is_empty: bool) -> None:
    ours, theirs = draft.settings, incoming.settings
    for key in theirs.keys() - PRIVATE - SWEEPING:
        ours[key] = combined_setting(ours.get(key, theirs[key]), theirs[key])
    if is_empty:
        ours.pop(WAY.key, None)
        ours.update({key: theirs[key] for key in SWEEPING & theirs.keys()})
    if any(theirs[key] != ours.get(key) for key in PRIVATE & theirs.keys()):
        report.remarks.append(PRIVATE_LEFT_OUT)


def _adopt_collages(library: Library, draft: Library, incoming: Library) -> None:
    """Two versions of one collage would cover each other, so the incoming one becomes a copy."""
    for collage_id in sorted({piece.collage for piece in incoming.pieces.values()}):
        ours, theirs = (pieces_of(each, collage_id) for each in (library, incoming))
        if ours and ours != theirs:
            copy_id = make_id(collage_id, json.encode(theirs, order="sorted"))
            collage = collage_of(incoming, collage_id)
            if copy_id not in library.collages:
                copy = replace(collage, id=copy_id, name=f"{collage.name} (imported)")
                pieces = (replace(piece, collage=copy_id) for piece in theirs.values())
                draft.collages[copy_id] = copy
                draft.pieces |= {piece.key: piece for piece in pieces}
        elif not ours:
            draft.pieces |= theirs


def _adopt_groups(draft: Library, incoming: Library) -> dict[str, str]:
    """An incoming group joins the one with its id, or with its name in the same place."""
    by_name = {_spot(group): group.id for group in draft.groups.values()}
    ids = {TOP: TOP}
    for group in map(incoming.groups.__getitem__, Tree(incoming).below(TOP)):
        theirs = replace(group, parent=ids[group.parent])
        namesake = by_name.get(_spot(theirs))
        own_id = ids[group.id] = group.id if group.id in draft.groups else namesake or group.id
        ours = draft.groups.get(own_id)
        if ours is None:
            draft.groups[own_id] = theirs
        elif theirs.by_person and not ours.by_person and namesake in (None, own_id):
            _correct_group(draft, ours, theirs)
            by_name.pop(_spot(ours), None)
        by_name[_spot(draft.groups[own_id])] = own_id
    return ids


def _correct_group(draft: Library, ours: Group, theirs: Group) -> None:
    """Take the name and the place that the person gave it."""
    if theirs.parent != ours.parent:
        tree = Tree(draft)
        if ours.id in tree.paths[theirs.parent]:
            return
        for key in tree.members(ours.id):
            _lift(draft, key)
    draft.groups[ours.id] = replace(theirs, id=ours.id)


def _adopt_filings(draft: Library, incoming: Library, ids: dict[str, str], report: Report) -> None:
    """The person's correction wins over Shoal's filing. Of two corrections, ours stays."""
    differing = 0
    for key in incoming.filings.keys() & draft.items.keys():
        ours, theirs = draft.filings.get(key), incoming.filings[key]
        theirs = replace(theirs, group=ids.get(theirs.group, UNSORTED))
        if ours is None or (theirs.by_person and not ours.by_person):
            draft.filings[key] = theirs
            if ours and ours.group != theirs.group:
                _lift(draft, key)
        elif theirs.by_person and ours.group != theirs.group:
            differing += 1
    if differing:
        what = counted(differing, "item")
        report.remarks.append(f"You filed {what} elsewhere in the backup. They were not moved.")


def _adopt_cards(library: Library, draft: Library, incoming: Library) -> None:
    """A place means something only on the Map that it came from, and only while it is free."""
    shared = library.cards.keys() & incoming.cards.keys()
    alike = sum(library.cards[key] == incoming.cards[key] for key in shared)
    is_same_map = 2 * alike > len(shared) or not library.items
    taken = CardIndex()
    taken.update(draft.cards)
    for key in sorted(incoming.cards.keys() & draft.items.keys()):
        ours, theirs = draft.cards.get(key), incoming.cards[key]
        is_wanted = ours is None or (theirs.latched and not ours.latched)
        style = ours.style if ours and ours.style != PLAIN else theirs.style
        if is_wanted and is_same_map and taken.within(theirs) <= {key}:
            draft.cards[key] = replace(theirs, style=style)
        elif ours:
            draft.cards[key] = replace(ours, style=style, latched=ours.latched or theirs.latched)


def _lift(draft: Library, item_id: str) -> None:
    if (card := draft.cards.get(item_id)) and not card.latched:
        del draft.cards[item_id]


def _spot(group: Group) -> tuple[str, str]:
    return group.parent, group.name.casefold()
