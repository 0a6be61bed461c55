"""Following the browser's own bookmarks. They have ids, so little is left to guess."""

from collections.abc import Iterator

from shoal.engine.imports.bookmarks.deletions import Deletions
from shoal.engine.imports.bookmarks.edits import EntryEdits
from shoal.engine.imports.bookmarks.follow import Follower
from shoal.engine.imports.bookmarks.graft import Graft
from shoal.engine.imports.bookmarks.incoming import TreeFacts
from shoal.engine.imports.bookmarks.live_ids import ids_to_keep, known_ids
from shoal.engine.imports.bookmarks.matching import match
from shoal.engine.imports.bookmarks.newer import changes_told
from shoal.engine.imports.bookmarks.recognition import EarlierTree, Hints, Verdict
from shoal.model.folders import ROOTS, Entry
from shoal.model.items import Removal
from shoal.model.library import Library
from shoal.model.sources import LIVE, LibraryIds, Snapshot, Source, next_time, packed
from shoal.protocol.jobs.imports import Report
from shoal.protocol.jobs.live import Sighting
from shoal.readers.reading import Reading
from shoal.tree.differences import PLACING, Operation, Step, differences


class LiveGraft(Graft):
    """The first time, the tree is read as a file is, since a workspace may have it already."""

    def __init__(
        self, reading: Reading, library: Library, keys: dict[str, str], sighting: Sighting
    ) -> None:
        """`keys` are the browser's, by the reading's ids."""
        self._keys, self._sighting, self._own = keys, sighting, sighting.own
        self._source = library.sources.get(LIVE)
        self._last = self._source.library_ids() if self._source else LibraryIds()
        super().__init__(reading, library, sighting.now, Hints(1000 * sighting.now))

    def _recognised(self, file: TreeFacts) -> Verdict:
        if self._source:
            base = EarlierTree(LIVE, self._source, file, self._signs)
            return Verdict("newer", base, base, is_sure=True)
        verdict = super()._recognised(file)
        return Verdict("other", verdict.base) if verdict.read_as == "older" else verdict

    def _matched(self, base: EarlierTree | None) -> dict[str, str]:
        """By key. The rest are new, or Chrome has numbered them anew."""
        if not (self._source and base):
            return super()._matched(base)
        known = known_ids(self._last, self._sighting)
        ids = {each: known[key] for each, key in self._keys.items() if key in known}
        ids |= {root: root for root in ROOTS}
        if ids.keys() >= self._keys.keys():
            return ids
        return match(base.file, base.base, is_version=True, known=ids)

    def _is_saved_anew(self, entry: Entry, was: Entry | None, removal: Removal) -> bool:
        """Whatever the person has put into the browser, or taken out of what Shoal removed."""
        if not self._source:
            return super()._is_saved_anew(entry, was, removal)
        key = self._keys[entry.id]
        if was and was.created == entry.created:  # only its id is new
            return False
        return key not in self._last.present and key not in self._own.places

    def _follow(
        self, file: Snapshot, loose: set[str], base: EarlierTree, report: Report
    ) -> set[str]:
        if not self._source:
            return super()._follow(file, loose, base, Report())
        draft, library = self._draft, self._library
        operations = [*self._by_the_person(differences(self._base, file))]
        # All that was done in Shoal came before, or this change would have been followed by then.
        edits = EntryEdits(draft, set(), frozenset(), self._now, prevails=True)
        edits.follow(operations)
        follower = Follower(draft, file, loose, prevails=True)
        follower.follow(operations, appends=False)
        deletions = Deletions(draft, file, [], trash_at=self._now)
        deletions.follow((n for step, _, n in operations if step is Step.REMOVE), is_sure=True)
        for folder in file.folders.values():
            follower.adopt(folder)
        new = (self._unknown & library.items.keys()) - self.items.keys()
        updated = (edits.updated | follower.updated) - new - {""}
        if told := changes_told(len(new), len(updated), len(follower.changed_folders), deletions):
            report.remarks.append(f"In the browser: {told}.")
        return updated

    def _by_the_person(self, operations: list[Operation]) -> Iterator[Operation]:
        own, ids = self._own, self._last.present | self._present()
        places, titles, addresses = (
            {ids[key] for key in keys if key in ids}
            for keys in (own.places, own.titles, own.addresses)
        )
        nodes = self._sighting.tree.nodes
        parents = {node.parent for key in own.places if (node := nodes.node(key))}
        roots = self._sighting.tree.roots
        filled = {roots[key].root if key in roots else ids.get(key) for key in parents}
        for each in operations:
            shoals = places if each.step in PLACING else titles
            if each.node.id in (addresses if each.step is Step.EDIT else shoals):
                continue
            if each.step is not Step.REORDER or each.node.parent not in filled:
                yield each

    def _remember(self, file: Snapshot, earlier: EarlierTree | None, took_export: int = 0) -> None:
        """The profile that a file was from is this browser, which takes its place."""
        if earlier and earlier.key != LIVE:
            del self._library.sources[earlier.key]

    def finish(self, report: Report) -> set[str]:
        updated, sources, tree = super().finish(report), self._library.sources, self._sighting.tree
        sources[LIVE] = Source(
            next_time(self._now, sources.values()),
            self._grafted.packed(),
            browser=tree.browser,
            is_html=False,
            digests=(self._sighting.digest,),
            ids=packed(ids_to_keep(self._present(), self._last, self._sighting)),
        )
        return updated

    def _present(self) -> dict[str, str]:
        return {key: self._ids[each] for each, key in self._keys.items()}

    def _tell_how_it_was_read(self, report: Report) -> None:
        """There is no other way to read it."""
