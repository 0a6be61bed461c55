"""The steps that bring a file's tree into a draft of the library."""

from msgspec import json
from msgspec.structs import replace

from shoal.engine.imports.bookmarks.follow import Follower
from shoal.engine.imports.bookmarks.incoming import TreeFacts, loose_links, tree_of, with_ids
from shoal.engine.imports.bookmarks.joining import join_entries, join_folders
from shoal.engine.imports.bookmarks.matching import match
from shoal.engine.imports.bookmarks.newer import NewerExport
from shoal.engine.imports.bookmarks.recognition import EarlierTree, Hints, Verdict, recognise
from shoal.language.wording import DAY
from shoal.model.folders import ROOTS, Entry, Folder, Node
from shoal.model.items import Removal
from shoal.model.library import Changes, Library
from shoal.model.proposals import Why, proposal_key
from shoal.model.record import make_id
from shoal.model.rules import union
from shoal.model.sources import LIVE, Snapshot, Source, next_time
from shoal.protocol.jobs.imports import Report
from shoal.readers.reading import Reading
from shoal.tree.differences import differences
from shoal.tree.draft import TreeDraft
from shoal.tree.open_proposals import withdraw
from shoal.tree.trash import bring_back

MOST_DIGESTS = 24
OLDER = "Read as an older export of bookmarks that you have, so only missing links were added."
AGAIN = "You have dropped this export before, so only missing links were added."
OTHER = "Read as another profile's bookmarks, or a part of yours, so nothing was taken away."


class Graft:
    """It matches the file's nodes at once. `finish` makes the changes, once the items are in."""

    def __init__(self, reading: Reading, library: Library, now: int, hints: Hints) -> None:
        self._reading, self._library, self._now, self._hints = reading, library, now, hints
        self._draft, self._signs = TreeDraft(library), reading.tree
        file = TreeFacts(tree_of(reading))
        self._digest, self._grafted = "", Snapshot()  # the file under the library's ids
        self._verdict = self._recognised(file)
        read_as, base = self._verdict.read_as, self._verdict.base
        self._file, self._base = (
            (base.file.tree, base.base.tree) if base else (file.tree, Snapshot())
        )
        self._ids = self._matched(base)
        self._unknown = {item.id for item in reading.items}.difference(library.items)
        if read_as != "older":
            self._take_back_what_was_saved_anew()
        # The library's id for each link that this file is not to tell anything but its changes.
        self.items: dict[str, str] = {}
        for entry in self._file.entries.values() if read_as in ("newer", "older") else ():
            if entry.item and (key := self._item_of(entry, is_any=read_as == "older")):
                self.items[entry.item] = key
        self._settled = self._settled_items()

    def finish(self, report: Report) -> set[str]:
        """Return the items that changed."""
        if not (self._file.entries or self._file.folders):
            return set()
        draft, ids, verdict = self._draft, self._ids, self._verdict
        join_folders(draft, self._file, ids, self._base)
        loose = loose_links(self._file)
        join_entries(draft, self._file, ids, self._base, loose)
        file, loose = with_ids(self._file, ids), {ids[key] for key in loose}
        self._grafted = file
        if verdict.base and verdict.read_as == "newer":
            updated = self._follow(file, loose, verdict.base, report)
        else:
            updated = self._add(file, loose)
        if verdict.read_as != "older":
            back = (self._library.heir(self._library.items, e.item) for e in file.entries.values())
            keys = (proposal_key(Why.DELETED, key) for key in back if self._library.proposals)
            draft.apply(withdraw(self._library, keys))
        self._tell_how_it_was_read(report)
        self._keep_icons()
        draft.finish()
        return updated

    def _recognised(self, file: TreeFacts) -> Verdict:
        signs = self._signs
        if not (signs.is_whole and (self._reading.items or self._reading.bookmarklets)):
            return Verdict("")
        self._digest = make_id(json.encode(file.tree) + signs.part.encode())
        return recognise(self._library, file, signs, self._digest, self._hints)

    def _matched(self, base: EarlierTree | None) -> dict[str, str]:
        ids: dict[str, str] = {root: root for root in ROOTS}
        if base:
            return match(base.file, base.base, is_version=self._verdict.read_as != "other")
        if not self._signs.is_whole:  # a table's folder is still that one after a rename here
            library = self._library
            ids |= {key: key for key in self._file.folders if library.heir(library.folders, key)}
        return ids

    def _take_back_what_was_saved_anew(self) -> None:
        """And let a link be added again of which the library has no trace."""
        library = self._library
        for entry in self._file.entries.values() if library.removed or self._base.entries else ():
            was = self._base.entries.get(self._ids.get(entry.id, ""))
            if not entry.item or (was and library.heir(library.entries, was.id)):
                continue
            if entry.item in library.items:
                continue
            if was and was.item != entry.item and (gone := library.removed.get(was.item)):
                library.removed.setdefault(entry.item, Removal(gone.at))  # by its new address too
            if removal := library.removed.get(entry.item):
                if not self._is_saved_anew(entry, was, removal):
                    continue
                bring_back(self._draft, entry.item)
            self._ids.pop(entry.id, None)

    def _is_saved_anew(self, entry: Entry, was: Entry | None, removal: Removal) -> bool:
        """It is dated after its removal; or it is back in its browser, with a later date."""
        since = 1000 * removal.at
        if removal.item and not was and self._verdict.read_as == "newer":
            if entry.item in self._library.heirs:  # the address that another link used to have
                return True
            dates = 1000 * (removal.item.date or 0), *(each.created for each in removal.entries)
            since = min(since, max(dates))
        is_later = since < entry.created < 1000 * (self._now + DAY)
        return is_later and not (was and was.created == entry.created)

    def _item_of(self, entry: Entry, *, is_any: bool) -> str:
        library = self._library
        if (was := self._base.entries.get(self._ids.get(entry.id, ""))) is None:
            return library.heir(library.items, entry.item) if is_any else ""
        if key := library.heir(library.entries, was.id):
            return library.entries[key].item
        return library.heir(library.items, was.item) or was.item

    def _settled_items(self) -> set[str]:
        """The links that get no further entry: the file says nothing new of where they are."""
        library, items = self._library, self._reading.items
        if self._verdict.read_as == "older" or self._signs.is_listing:
            return {item.id for item in items if library.heir(library.items, item.id)}
        if self._signs.is_whole:
            return set()
        known = ((item, library.items[item.id]) for item in items if item.id in library.items)
        moved = {item.id for item, ours in known if not set(item.was_in) <= set(ours.was_in)}
        return {item.id for item in items if item.id in library.items} - moved

    def _add(self, file: Snapshot, loose: set[str]) -> set[str]:
        """What the base has too is known, and stays as the library has it, or stays gone."""
        library, base, is_older = self._library, self._base, self._verdict.read_as == "older"
        takes_folders = self._signs.is_whole and not is_older

        def is_wanted(node: Node) -> bool:
            if isinstance(node, Folder):
                return takes_folders and (node.id not in base.folders or node.id in ROOTS)
            if node.id in base.entries:
                return not is_older and node.id in library.entries
            return node.item not in self._settled and bool(node.item or not is_older)

        follower = Follower(self._draft, file, loose | base.entries.keys())
        added = [each for each in differences(Snapshot(), file) if is_wanted(each.node)]
        follower.follow(added, appends=True)
        is_part = base.entries.keys() >= file.entries.keys() and not self._signs.browser
        if self._digest and not (is_older or is_part):
            self._remember(file, None)
        return follower.updated

    def _follow(
        self, file: Snapshot, loose: set[str], base: EarlierTree, report: Report
    ) -> set[str]:
        newer = NewerExport(file, self._signs, base, self._verdict)
        new = (self._unknown & self._library.items.keys()) - self.items.keys()
        updated, remarks = newer.follow(self._draft, loose, new, self._now)
        report.remarks += remarks
        if not newer.is_shoals_own:
            self._note_paths()
            self._remember(newer.file, self._verdict.source, newer.took_export)
        return updated

    def _tell_how_it_was_read(self, report: Report) -> None:
        """And offer the reading that the person is likeliest to want instead."""
        verdict = self._verdict
        if verdict.read_as == "older":
            report.remarks.append(AGAIN if verdict.is_repeat else OLDER)
        elif verdict.read_as == "other" and verdict.base:
            report.remarks.append(OTHER)
        if not (verdict.base and verdict.base.distance) or self._hints.read_as:
            return
        if verdict.read_as == "newer":
            report.other_reading = "other"
        elif verdict.base.key != LIVE:
            report.other_reading = "newer"

    def _note_paths(self) -> None:
        items, firsts = self._library.items, {each.id: each for each in self._reading.items[::-1]}
        for key in self.items.keys() & items.keys():
            if (paths := firsts[key].was_in) != items[key].was_in:
                has_others = len(self._library.entries_of(key)) > max(len(paths), 1)
                was_in = union(paths, items[key].was_in) if has_others else paths
                items[key] = replace(items[key], was_in=was_in)

    def _remember(self, file: Snapshot, earlier: EarlierTree | None, took_export: int = 0) -> None:
        sources, signs = self._library.sources, self._signs
        was = earlier.source if earlier else Source(0, b"")
        sources[earlier.key if earlier else self._digest] = Source(
            next_time(self._now, sources.values()),
            file.packed(),
            browser=signs.browser or was.browser,
            is_html=signs.is_html,
            written=self._hints.written,
            latest=max(signs.latest, was.latest),
            digests=(self._digest, *was.digests)[:MOST_DIGESTS],
            took_export=took_export,
            part=signs.part,
        )

    def _keep_icons(self) -> None:
        library = self._library
        if self._signs.icons:
            library.icons.update(self._signs.icons)
            trashed = (removal.item for removal in library.removed.values() if removal.item)
            used = {link.icon for link in (*library.items.values(), *trashed)}
            used.update(entry.icon for entry in library.entries.values())
            library.apply(Changes(icons=dict.fromkeys(library.icons.keys() - used)))
