"""Following a newer export: what differs from its base is changed in the library too."""

from collections.abc import Iterator

from shoal.dialects.addresses import is_parsable
from shoal.dialects.firefox import is_too_long
from shoal.engine.imports.bookmarks.deletions import Deletions
from shoal.engine.imports.bookmarks.edits import EntryEdits, clearable_fields
from shoal.engine.imports.bookmarks.follow import Follower
from shoal.engine.imports.bookmarks.recognition import EarlierTree, Verdict
from shoal.language.wording import counted
from shoal.model.folders import Entry, Folder, Node
from shoal.model.sources import Snapshot
from shoal.readers.bookmark_tree import BookmarkTree
from shoal.tree.differences import Step, differences
from shoal.tree.draft import TreeDraft

OPTIONAL_ROOTS = "mobile", "reading"  # some exports leave them out, as Firefox's HTML does
ONLY_A_PART = (
    "Chrome keeps bookmarks in two files, so Shoal kept {} that this one lacks. To bring in what "
    "you deleted, drop an export from the bookmark manager."
)


class NewerExport:
    def __init__(
        self, file: Snapshot, signs: BookmarkTree, base: EarlierTree, verdict: Verdict
    ) -> None:
        """`file` has the library's ids."""
        self._signs, self._verdict = signs, verdict
        self._base, self._earlier = base.base.tree, base.source
        self.file = _with_what_it_leaves_out(file, self._base)
        self._operations = differences(self._base, self.file)
        source = verdict.source.source if verdict.source else None
        self.took_export = max(
            self._earlier.at * self._earlier.is_export, source.took_export if source else 0
        )

    @property
    def is_shoals_own(self) -> bool:
        """The file that Shoal wrote says nothing of what any browser has."""
        is_untouched = all(each.step is Step.EDIT for each in self._operations)
        return self._earlier.is_export and is_untouched and not self._signs.browser

    def follow(
        self, draft: TreeDraft, loose: set[str], new: set[str], now: int
    ) -> tuple[set[str], list[str]]:
        """Return the known items that changed, and what to tell the person. `new` are the rest."""
        signs, earlier, verdict = self._signs, self._earlier, self._verdict
        is_same_form = (earlier.browser or None, earlier.is_html) == (signs.browser, signs.is_html)
        clearable = clearable_fields(self.file, self._base, is_same_form=is_same_form)
        clearable = clearable if verdict.is_sure else set()
        edits = EntryEdits(draft, clearable, verdict.exported, now)
        edits.follow(self._operations)
        follower = Follower(draft, self.file, loose, clears_text="text" in clearable)
        follower.follow(self._operations, appends=False)
        # A profile that was last seen before this one took in an export has been absorbed by it.
        others = [
            source
            for key, source in draft.library.sources.items()
            if not source.is_export and source.at > self.took_export
            if not (verdict.source and key == verdict.source.key)
        ]
        deletions = Deletions(draft, self.file, others)
        lacking = list(self._deleted())
        # What one of Chrome's two files has lost may have moved to the other.
        deletions.follow(() if signs.part else lacking, is_sure=verdict.is_sure)
        if earlier.is_export and not self.is_shoals_own:
            for folder in self.file.folders.values():
                follower.adopt(folder)
        updated = (edits.updated | follower.updated) - new - {""}
        found = changes_told(len(new), len(updated), len(follower.changed_folders), deletions)
        remarks = [*_remarks(found, len(follower.overruled | edits.overruled), deletions)]
        if signs.part and (kept := sum(isinstance(n, Entry) and bool(n.url) for n in lacking)):
            remarks.append(ONLY_A_PART.format(counted(kept, "link")))
        return updated, remarks

    def _deleted(self) -> Iterator[Node]:
        nodes = (each.node for each in self._operations if each.step is Step.REMOVE)
        nodes = (node for node in nodes if not self._is_refused(node))
        if not self._earlier.is_export:
            return nodes
        has_separators = any(entry.is_separator for entry in self.file.entries.values())
        return (node for node in nodes if self._survives_import(node, has_separators))

    def _is_refused(self, node: Node) -> bool:
        """The browser cannot hold its address, so its file is bound to lack it."""
        if isinstance(node, Folder) or node.is_separator or not (browser := self._signs.browser):
            return False
        return not is_parsable(node.url) or (browser == "firefox" and is_too_long(node.url))

    def _survives_import(self, node: Node, has_separators: bool) -> bool:
        """What a browser drops when it imports is no deletion."""
        is_chrome = self._signs.browser == "chrome"
        if isinstance(node, Folder):
            return not is_chrome or bool(self._base.links(node.id))
        if node.is_separator:
            return has_separators
        is_anyones = bool(node.item) or node.url.lower().startswith("javascript:")
        return is_anyones and not (is_chrome and node.is_keyword_search)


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


def changes_told(new: int, updated: int, folders: int, deletions: Deletions) -> str:
    parts = (
        (new, "link", "new"),
        (updated, "link", "moved or edited"),
        (deletions.links, "link", "deleted"),
        (folders + deletions.folders, "folder", "changed"),
    )
    return ", ".join(f"{counted(number, noun)} {what}" for number, noun, what in parts if number)


def _remarks(found: str, overruled: int, deletions: Deletions) -> Iterator[str]:
    nothing = "nothing else changed" if overruled else "nothing changed"
    yield f"Read as a newer export of bookmarks that you have. In the browser: {found or nothing}."
    if overruled:
        yield f"Not taken over, as you changed the same in Shoal: {counted(overruled, 'change')}."
    if kept := deletions.held_elsewhere:
        yield f"Kept, since another profile still has them: {counted(kept, 'deleted link')}."
    if spared := deletions.spared:
        what = counted(spared, "folder, bookmarklet or copy", "folders, bookmarklets or copies")
        yield f"The file lacks so much that it may be only a part, so Shoal kept {what}."
