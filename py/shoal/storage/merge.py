"""Bringing in a workspace file's library. The later change wins, field by field."""

from time import time

from msgspec import json
from msgspec.structs import replace

from shoal.boards.card_index import CardIndex
from shoal.boards.contents import collage_of, pieces_of
from shoal.language.wording import counted
from shoal.model.cards import PLAIN, Card
from shoal.model.library import Changes, Library, Table
from shoal.model.proposals import Why
from shoal.model.record import make_id
from shoal.model.rules import Clock, follows, last_change, merged
from shoal.model.settings import PROXY, WEB_IMAGES
from shoal.model.sources import LIVE, unpacked
from shoal.protocol.jobs.imports import REMOVED, Imported, Report
from shoal.storage.aliases import under_our_ids
from shoal.storage.clocks import RESTORED, WHOLE, recent, timed_fields
from shoal.storage.mending import mend_tree
from shoal.tree.expiry import KEEP_DAYS
from shoal.tree.open_proposals import withdraw

PRIVATE = {PROXY.key, WEB_IMAGES.key}
TIE = "tie"  # in place of a visit; its time is too early to make any change the later one
PRIVATE_LEFT_OUT = "Its settings for the proxy and for fetching were not applied."


def restore_workspace(library: Library, incoming: Library) -> Imported:
    """A library with no items takes it all as it is. Otherwise some cards may need placing."""
    if _is_only_the_browsers(library):  # whose bookmarks are then read again, as a newer export
        restored = restore_workspace(draft := Library(), incoming)
        draft.apply(restored.changes)
        report, known = restored.report, len(draft.items.keys() & library.items.keys())
        report.added, report.already_there = report.added - known, known
        return Imported(draft.changes_from(library), report)
    incoming = _without_its_browser(incoming, library)
    copies, report = _Copies(library, incoming := under_our_ids(library, incoming)), Report()
    draft = library.copy()
    draft.apply(copies.records())
    draft.apply(copies.memories())
    mend_tree(draft, library, incoming)
    _break_ties(draft, incoming)
    _adopt_settings(draft, copies, report)
    _adopt_pieces(draft, copies)
    _adopt_cards(draft, copies)
    if changes := draft.changes_from(library):
        changes.clocks[RESTORED] = {WHOLE: {"": int(1000 * time())}}
    _count(report, library, draft, incoming, changes)
    return Imported(changes, report)


def _without_its_browser(incoming: Library, library: Library) -> Library:
    """Another browser's ids mean nothing here, so its live source is like a file that was read."""
    if not (source := incoming.sources.get(LIVE)):
        return incoming
    rest = incoming.copy()
    del rest.sources[LIVE]
    if LIVE not in library.sources or library.sources[LIVE].digests != source.digests:
        rest.sources[source.digests[0]] = replace(source, ids=b"")
    return rest


def _is_only_the_browsers(library: Library) -> bool:
    """Whether it has nothing but what the extension read by itself."""
    if library.sources.keys() != {LIVE} or any(
        (library.clocks, library.removed, library.feeds, library.pieces, library.collages)
    ):
        return False
    read = {entry.item for entry in unpacked(library.sources[LIVE].tree).entries.values()}
    return read >= library.items.keys() and not any(p.refused for p in library.proposals.values())


def in_their_style(cards: dict[str, Card | None], incoming: Library) -> dict[str, Card]:
    """Of cards that were placed anew, those that had a style or a latch in the workspace."""
    return {
        key: replace(card, style=theirs.style, latched=card.latched or theirs.latched)
        for key, card in cards.items()
        if card and card.style == PLAIN and (theirs := incoming.cards.get(key))
        if theirs.latched or theirs.style != PLAIN
    }


class _Copies:
    def __init__(self, ours: Library, theirs: Library) -> None:
        self.ours, self.theirs = ours, theirs

    def clocks(self, table: str, key: str) -> tuple[dict[str, Clock], dict[str, Clock]]:
        path = f"{table}/{key}"
        return self.ours.clocks.get(path, {}), self.theirs.clocks.get(path, {})

    def records(self) -> Changes:
        changes = Changes()
        for name in ("items", "folders", "entries", "feeds", "collages"):
            ours: Table = getattr(self.ours, name)
            theirs: Table = getattr(self.theirs, name)
            taken: Table = getattr(changes, name)
            for key, record in theirs.items():
                if key in ours:
                    taken[key] = merged(ours[key], record, *self.clocks(name, key))
                elif not self._is_gone(name, key, self.ours, self.theirs):
                    taken[key] = record
            gone = (
                k for k in ours.keys() - theirs if self._is_gone(name, k, self.theirs, self.ours)
            )
            taken |= dict.fromkeys(gone)
        alive = {*self.ours.items, *self.ours.feeds}
        for key, record in (changes.items | changes.feeds).items():
            alive.discard(key) if record is None else alive.add(key)
        for key in self.theirs.removed.keys() - self.ours.removed.keys():
            removal, item = self.theirs.removed[key], self.ours.items.get(key)
            is_ours = removal.item and item and item != removal.item  # it may have gained since
            changes.removed[key] = replace(removal, item=item) if is_ours else removal
        changes.removed |= dict.fromkeys(alive.intersection({*changes.removed, *self.ours.removed}))
        return changes

    def _is_gone(self, name: str, key: str, lacking: Library, having: Library) -> bool:
        """Whether the side that lacks it removed it later than the other last wanted it."""
        path = f"{name}/{key}"
        removed, clocks = lacking.clocks.get(path, {}).get(WHOLE, {}), having.clocks.get(path, {})
        if not removed:  # the clocks do not go back to the earlier formats
            is_ours = lacking is self.ours
            return is_ours and key in lacking.removed and WHOLE not in clocks
        item = having.items.get(key) if name == "items" and key not in lacking.heirs else None
        wanted = (WHOLE, "starred", *item.edited) if item else (WHOLE,)
        return last_change(removed) > max(last_change(clocks.get(field, {})) for field in wanted)

    def memories(self) -> Changes:
        """What both remember of other times, and what is proposed because of that."""
        ours, theirs, changes = self.ours, self.theirs, Changes()
        for name in ("heirs", "icons", "versions"):
            table: Table = getattr(theirs, name)
            getattr(changes, name).update({k: table[k] for k in table.keys() - getattr(ours, name)})
        for key, source in theirs.sources.items():
            if key not in ours.sources or ours.sources[key].at < source.at:
                changes.sources[key] = source
        seen = [each for each in changes.sources.values() if each and not each.is_export]
        for key, proposal in theirs.proposals.items():
            known = ours.proposals.get(key)
            is_news = bool(seen) or proposal.subject not in ours.items
            if (proposal.refused and not (known and known.refused)) or (is_news and not known):
                changes.proposals[key] = proposal
        if deleted := [
            p
            for k, p in ours.proposals.items()
            if p.why == Why.DELETED and k not in theirs.proposals
        ]:
            back = {entry.item for each in seen for entry in unpacked(each.tree).entries.values()}
            changes.update(withdraw(ours, (each.key for each in deleted if each.subject in back)))
        for path, clocks in theirs.clocks.items():
            if path != RESTORED and (own := ours.clocks.get(path, {})) != clocks:
                both = {field: _both(own.get(field, {}), each) for field, each in clocks.items()}
                changes.clocks[path] = own | both
        return changes


def _both(ours: Clock, theirs: Clock) -> Clock:
    return recent(ours | {visit: max(at, ours.get(visit, 0)) for visit, at in theirs.items()})


def _break_ties(draft: Library, theirs: Library) -> None:
    """Where our value stood for want of a later one, the other side is to take it in its turn."""
    for name in ("items", "folders", "entries"):
        ours: Table = getattr(draft, name)
        for key, record in getattr(theirs, name).items():
            if ours.get(key, record) == record:
                continue
            kind: type = type(record)
            for field in timed_fields(kind):
                own, other = (side.clock(name, key, field.name) for side in (draft, theirs))
                if field.value(ours[key]) != field.value(record) and not follows(own, other):
                    clocks = draft.clocks.get(path := f"{name}/{key}", {})
                    draft.clocks[path] = clocks | {field.name: own | {TIE: own.get(TIE, 0) + 1}}


def _adopt_settings(draft: Library, copies: _Copies, report: Report) -> None:
    ours, theirs = draft.settings, copies.theirs.settings
    # Expiry would take the stories that are there, so only an empty library takes it.
    for key in theirs.keys() - PRIVATE - ({KEEP_DAYS.key} if copies.ours.items else set()):
        own, other = (clocks.get(WHOLE, {}) for clocks in copies.clocks("settings", key))
        if key not in ours or follows(other, own):
            ours[key] = theirs[key]
        elif not follows(own, other):
            sides = ours[key], theirs[key]
            ours[key] = _combined(*sides[:: -1 if last_change(other) > last_change(own) else 1])
    if any(theirs[key] != ours.get(key) for key in PRIVATE & theirs.keys()):
        report.remarks.append(PRIVATE_LEFT_OUT)


def _combined(first: str, second: str) -> str:
    """A list or a mapping gains the entries that it lacks. Any other value stays."""
    match json.decode(first), json.decode(second):
        case dict() as own, dict() as other if other.keys() - own.keys():
            return json.encode(other | own).decode()
        case list() as own, list() as other if new := [each for each in other if each not in own]:
            return json.encode(own + new).decode()
    return first


def _adopt_pieces(draft: Library, copies: _Copies) -> None:
    """A collage that both sides worked on would cover itself, so theirs comes in as a copy."""
    library, incoming = copies.ours, copies.theirs
    for key in sorted(
        {piece.collage for each in (library, incoming) for piece in each.pieces.values()}
    ):
        ours, theirs = pieces_of(library, key), pieces_of(incoming, key)
        own, other = (clocks.get(WHOLE, {}) for clocks in copies.clocks("pieces", key))
        if ours == theirs or follows(own, other):
            continue
        if follows(other, own) or not ours:
            draft.apply(Changes(pieces=dict.fromkeys(ours) | theirs))
        elif (
            theirs
            and (copy := make_id(key, json.encode(theirs, order="sorted"))) not in library.collages
        ):
            collage = collage_of(incoming, key)
            draft.collages[copy] = replace(collage, id=copy, name=f"{collage.name} (imported)")
            pieces = (replace(piece, collage=copy) for piece in theirs.values())
            draft.pieces |= {piece.key: piece for piece in pieces}


def _adopt_cards(draft: Library, copies: _Copies) -> None:
    """A place means something only on the Map that it came from, in the group that it lay in,
    and while it is free. A card with no such place is left for the worker.
    """
    ours, theirs = copies.ours.cards, copies.theirs.cards
    staying, arriving = {}, {}
    for key in draft.items:
        own, other = ours.get(key), theirs.get(key)
        card = merged(own, other, *copies.clocks("cards", key)) if own and other else own or other
        if card and own and _spot(card) == _spot(own) and _lies_right(draft, copies.ours, key):
            staying[key] = card
        elif card and other and _lies_right(draft, copies.theirs, key):
            arriving[key] = replace(other, style=card.style)
    shared = ours.keys() & theirs.keys()
    differing = (k for k in shared & staying.keys() if _spot(staying[k]) != _spot(theirs[k]))
    taken = CardIndex()
    taken.update(staying if arriving else {})
    if not ours or 2 * len([*differing]) < len(shared):
        staying |= {
            key: card for key, card in arriving.items() if not (ours and taken.within(card))
        }
    draft.cards = staying


def _spot(card: Card) -> tuple[int, int]:
    return card.x, card.y


def _lies_right(draft: Library, side: Library, item_id: str) -> bool:
    def place(library: Library) -> object:
        home = library.filings.get(item_id)
        group = home and library.groups.get(home.group)
        return home and (home.group, group and group.above)

    return side.cards[item_id].latched or place(draft) == place(side)


def _count(
    report: Report, library: Library, draft: Library, incoming: Library, changes: Changes
) -> None:
    known = incoming.items.keys() & library.items.keys() & draft.items.keys()
    refiled = (entry.item for entry in changes.entries.values() if entry)
    restyled = (key for key, card in changes.cards.items() if card)
    report.updated = len(known & {*changes.items, *refiled, *restyled})
    report.already_there = len(known) - report.updated
    report.added = len(draft.items.keys() - library.items.keys())
    report.feeds_added = len(draft.feeds.keys() - library.feeds.keys())
    if skipped := len(incoming.items.keys() - draft.items.keys()):
        report.skip(REMOVED, skipped)
    if removed := len(library.items.keys() - draft.items.keys()):
        report.remarks.append(f"Removed here too, as in the backup: {counted(removed, 'item')}.")
