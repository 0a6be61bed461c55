"""The steps that bring a file's tree into a draft of the library."""

from collections.abc import Iterator

from msgspec import json
from msgspec.structs import replace

from shoal.engine.imports.bookmarks.deletions import Deletions
from shoal.engine.imports.bookmarks.edits import EntryEdits, clearable_fields
from shoal.engine.imports.bookmarks.follow import Follower
from shoal.engine.imports.bookmarks.incoming import TreeFacts, loose_links, tree_of, with_ids
from shoal.engine.imports.bookmarks.joining import join_entries, join_folders
from shoal.engine.imports.bookmarks.matching import match
from shoal.engine.imports.bookmarks.recognition import EarlierTree, Hints, Verdict, recognise
from shoal.engine.imports.bookmarks.remarks import newer_remarks, tell_reading
from shoal.language.wording import DAY
from shoal.model.folders import ROOTS, Entry, Folder, Node
from shoal.model.items import FolderPath
from shoal.model.library import Changes, Library
from shoal.model.proposals import Why, proposal_key
from shoal.model.record import make_id
from shoal.model.sources import Snapshot, Source, next_time
from shoal.protocol.jobs.imports import Report
from shoal.readers.reading import Reading
from shoal.tree.differences import Operation, Step, differences
from shoal.tree.draft import TreeDraft
from shoal.tree.open_proposals import withdraw
from shoal.tree.trash import bring_back

MOST_DIGESTS = 24
OPTIONAL_ROOTS = "mobile", "reading"  # some exports leave them out, as Firefox's HTML does


class Graft:
    """It matches the file's nodes at once. `finish` makes the changes, once the items are in."""

    def __init__(self, reading: Reading, library: Library, now: int, hints: Hints) -> None:
        self._reading, self._library, self._now, self._hints = reading, library, now, hints
        self._draft, self._signs = TreeDraft(library), reading.tree
        file = TreeFacts(tree_of(reading))
        self._digest, self._verdict = "", Verdict("")
        if self._signs.is_whole and (reading.items or reading.bookmarklets):
            self._digest = make_id(json.encode(file.tree))
            self._verdict = recognise(library, file, self._signs, self._digest, hints)
        read_as, base = self._verdict.read_as, self._verdict.base
        self._file, self._base = (
            (base.file.tree, base.base.tree) if base else (file.tree, Snapshot())
        )
        self._ids = self._matched(base)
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
        if verdict.base and verdict.read_as == "newer":
            updated = self._follow(file, loose, verdict.base, report)
        else:
            updated = self._add(file, loose)
        if verdict.read_as != "older":
            back = (self._library.heir(self._library.items, e.item) for e in file.entries.values())
            keys = (proposal_key(Why.DELETED, key) for key in back if self._library.proposals)
            draft.apply(withdraw(self._library, keys))
        tell_reading(report, verdict, self._hints)
        self._keep_icons()
        draft.finish()
        return updated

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
        library, source = self._library, self._verdict.source
        for entry in self._file.entries.values() if library.removed or self._base.entries else ():
            was = self._base.entries.get(self._ids.get(entry.id, ""))
            if not entry.item or (was and library.heir(library.entries, was.id)):
                continue
            if library.heir(library.items, entry.item):
                continue
            if removal := library.removed.get(entry.item):
                since = 1000 * removal.at
                if source and not was:
                    since = min(since, source.source.latest)
                is_anew = since < entry.created < 1000 * (self._now + DAY)
                if not is_anew or (was and was.created == entry.created):
                    continue
                bring_back(self._draft, entry.item)
            elif was and was.item != entry.item and was.item in library.removed:
                continue
            self._ids.pop(entry.id, None)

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
        library, draft, earlier = self._library, self._draft, base.source
        file = _with_what_it_leaves_out(file, self._base)
        operations = differences(self._base, file)
        signs, is_sure = self._signs, self._verdict.is_sure
        is_same_form = (earlier.browser or None, earlier.is_html) == (signs.browser, signs.is_html)
        clearable = clearable_fields(file, self._base, is_same_form=is_same_form)
        edits = EntryEdits(draft, clearable if is_sure else set(), self._now)
        edits.follow(operations)
        follower = Follower(draft, file, loose)
        follower.follow(operations, appends=False)
        source = self._verdict.source
        took = max(earlier.at * earlier.is_export, source.source.took_export if source else 0)
        others = [
            each
            for key, each in library.sources.items()
            if not each.is_export and each.at > took and not (source and key == source.key)
        ]
        deletions = Deletions(draft, file, others)
        deletions.follow(self._deleted(operations, file, earlier), is_sure=is_sure)
        is_untouched = all(each.step is Step.EDIT for each in operations)
        if not (earlier.is_export and is_untouched and not self._signs.browser):  # Shoal's own file
            for folder in file.folders.values() if earlier.is_export else ():
                follower.adopt(folder)
            self._note_paths()
            self._remember(file, source, took)
        added = {each.node.item for each in operations if isinstance(each.node, Entry)}
        new = sum(library.items[key].added == self._now for key in added & library.items.keys())
        known = (edits.updated | follower.updated) & set(self.items.values())
        report.remarks += newer_remarks(new, len(known), follower, edits, deletions)
        return edits.updated | follower.updated

    def _deleted(self, operations: list[Operation], file: Snapshot, base: Source) -> Iterator[Node]:
        """But for what a browser drops when it imports."""
        is_chrome = self._signs.browser == "chrome"
        has_separators = any(entry.is_separator for entry in file.entries.values())
        for step, _, node in operations:
            if step is not Step.REMOVE:
                continue
            if not base.is_export:
                yield node
            elif isinstance(node, Folder):
                yield from [node] * (not is_chrome or bool(self._base.links(node.id)))
            elif node.is_separator:
                yield from [node] * has_separators
            elif node.item or node.url.lower().startswith("javascript:"):
                yield from [node] * (not (is_chrome and node.is_keyword_search))

    def _note_paths(self) -> None:
        paths: dict[str, dict[FolderPath, None]] = {}
        for item in self._reading.items:
            paths.setdefault(item.id, {}).update(dict.fromkeys(item.was_in))
        items = self._library.items
        for key in paths.keys() & self.items.keys() & items.keys():
            if len(self._library.entries_of(key)) > max(len(paths[key]), 1):  # from other files
                paths[key].update(dict.fromkeys(items[key].was_in))
            if (was_in := tuple(paths[key])) != items[key].was_in:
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
        )

    def _keep_icons(self) -> None:
        library = self._library
        if self._signs.icons:
            library.icons.update(self._signs.icons)
            trashed = (removal.item for removal in library.removed.values() if removal.item)
            used = {link.icon for link in (*library.items.values(), *trashed)}
            used.update(entry.icon for entry in library.entries.values())
            library.apply(Changes(icons=dict.fromkeys(library.icons.keys() - used)))


def _with_what_it_leaves_out(file: Snapshot, base: Snapshot) -> Snapshot:
    whole = Snapshot(dict(file.folders), dict(file.entries))
    for root in OPTIONAL_ROOTS:
        if root in base.folders and root not in file.folders:
            for node in (base.folders[root], *base.below(root)):
                if isinstance(node, Folder):
                    whole.folders.setdefault(node.id, node)
                else:
                    whole.entries.setdefault(node.id, node)
    return whole
