"""The three-way merge of a newer export: what it changed since its base is changed here too."""

from msgspec.structs import replace

from shoal.engine.imports.bookmarks.follow import BrowserChanges, Move, follow
from shoal.engine.imports.bookmarks.incoming import Link
from shoal.engine.imports.bookmarks.links import holder, real_folder, updated
from shoal.engine.imports.bookmarks.versions import Base
from shoal.model.folders import ROOTS, UNSORTED_FOLDER, Place, lineage
from shoal.model.items import Item, description, is_keyword_search
from shoal.model.library import Library
from shoal.model.open_proposals import propose, withdraw
from shoal.model.proposals import Proposal, Why, proposal_key
from shoal.model.snapshots import Browser
from shoal.model.ways import WAY
from shoal.model.wording import counted

# Some exports leave these out: Firefox's HTML has no Mobile Bookmarks.
OPTIONAL_ROOTS = frozenset({"mobile", "reading"})
REASON = "Not in the browser's latest export"


class NewerVersion:
    def __init__(self, draft: Library, base: Base, folder_ids: set[str], browser: Browser) -> None:
        """The file's folders, which have these ids, are in the draft already."""
        self._draft, self._base, self._folder_ids = draft, base, folder_ids
        self._left_out = OPTIONAL_ROOTS - folder_ids
        # Chrome's import drops empty folders and keyword searches, which is no deletion.
        self._is_through_chrome = base.snapshot.is_export and browser == "chrome"
        self._changes = BrowserChanges()
        self.updated: set[str] = set()
        self._new = self._deleted = 0

    def merge(self, links: dict[str, Link]) -> dict[str, Link]:
        """Return the links as they are still to be added or counted."""
        draft = self._draft
        self._compare_folders()
        merged = {key: self._merge_link(link) for key, link in links.items()}
        follow(draft, self._changes)
        self._propose_deletions(links)
        for key in self._changes.deleted:
            draft.folders.pop(key, None)
        if self._base.snapshot.is_export:
            self._adopt_exported_groups()
        return merged

    def summary(self) -> str:
        changed = len(self._changes.changed) + len(self._changes.deleted)
        parts = (
            (self._new, f"{counted(self._new, 'link')} new"),
            (len(self.updated), f"{counted(len(self.updated), 'link')} moved or renamed"),
            (self._deleted, f"{counted(self._deleted, 'link')} deleted"),
            (changed, f"{counted(changed, 'folder')} changed"),
        )
        found = ", ".join(words for number, words in parts if number) or "nothing changed"
        return f"A newer export of bookmarks that you have. In the browser: {found}."

    def _is_left_out(self, folder_id: str) -> bool:
        return self._base.lineage(folder_id)[0] in self._left_out

    def _compare_folders(self) -> None:
        folders = self._base.snapshot.folders
        in_use = {step for key in folders if folders[key].links for step in self._base.lineage(key)}
        for key, earlier in folders.items():
            if key in ROOTS or key == UNSORTED_FOLDER:
                continue
            if key in self._folder_ids:
                later = self._draft.folders[key]
                if (later.name, holder(later.parent)) != (earlier.name, holder(earlier.parent)):
                    self._changes.changed[key] = earlier
            elif not self._is_left_out(key) and (key in in_use or not self._is_through_chrome):
                self._changes.deleted.add(key)

    def _merge_link(self, later: Link) -> Link:
        draft, key = self._draft, later.id
        known = draft.items.get(key) or draft.extras.get(key)
        if not known:
            is_new = isinstance(later, Item) and key not in draft.removed
            self._new += is_new
            return replace(later, is_new=True) if is_new else later
        copies = self._base.copies.get(key, [])
        had = {real_folder(folder) for folder, _ in copies}

        def stays(place: Place) -> bool:
            is_ours = place.folder in had or place.is_loose or self._base.snapshot.is_export
            return self._is_left_out(place.folder) or not is_ours

        homes = [filing.group] if (filing := draft.filings.get(key)) else []
        homes += (place.folder for place in known.places[:1])
        link = updated(known, later, {mark for _, mark in copies}, stays, homes)
        earlier = frozenset(holder(folder) for folder in had if not self._is_left_out(folder))
        now = {holder(place.folder) for place in later.places}
        # A link that the base lacks came from another file, and may be where it was.
        if now != earlier and (copies or now != {holder(place.folder) for place in known.places}):
            self._changes.moves[key] = Move(earlier, tuple(holder(p.folder) for p in link.places))
        if isinstance(link, Item):
            draft.items[key] = link
            if key in self._changes.moves or link.title != known.title:
                self.updated.add(key)
        else:
            draft.extras[key] = link
        # An export writes the note into the description, and it must not come back as one.
        text = "" if later.text == description(known) else later.text
        return replace(later, title=link.title, text=text, places=(), folders=())

    def _propose_deletions(self, links: dict[str, Link]) -> None:
        draft, proposals = self._draft, []
        for key in sorted(self._base.copies.keys() - links.keys()):
            if any(self._is_left_out(folder) for folder, _ in self._base.copies[key]):
                continue
            link = draft.items.get(key) or draft.extras.get(key)
            if link and self._is_through_chrome and is_keyword_search(link):
                continue
            if key in draft.items:
                proposals.append(Proposal(Why.DELETED, key, reason=REASON))
            elif key in draft.extras and self._browser_had(draft.extras[key].url):
                del draft.extras[key]
                self._deleted += 1
        self._deleted += len(proposals)
        draft.apply(withdraw(draft, (proposal_key(Why.DELETED, key) for key in links)))
        draft.apply(propose(draft, proposals))

    def _browser_had(self, url: str) -> bool:
        """One browser drops another's own addresses on import, but all keep bookmarklets."""
        return not self._base.snapshot.is_export or url.lower().startswith("javascript:")

    def _adopt_exported_groups(self) -> None:
        """The groups that Shoal exported are the person's folders now, and the old ones are not."""
        draft, way = self._draft, WAY.get(self._draft)
        ways = (way.key, *draft.arrangements)
        for key in self._base.snapshot.folders.keys() & draft.folders.keys() - set(ROOTS):
            folder = draft.folders[key]
            grouped_in = tuple(dict.fromkeys(folder.grouped_in + ways))
            draft.folders[key] = replace(folder, grouped_in=grouped_in)
            if key in draft.groups and way.kind != "topic":
                draft.groups[key] = replace(draft.groups[key], by_person=True)
        links: list[Link] = [*draft.items.values(), *draft.extras.values()]
        in_use = {place.folder for link in links for place in link.places}
        in_use.update(
            self._folder_ids, draft.groups, *(a.groups for a in draft.arrangements.values())
        )
        needed = {step for key in in_use for step in lineage(draft.folders, key)}
        for key in draft.folders.keys() - needed:
            del draft.folders[key]
