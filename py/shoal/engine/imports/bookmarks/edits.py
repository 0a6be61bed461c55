"""Taking over the titles, descriptions, tags, keywords and addresses that a browser changed."""

from collections import Counter
from collections.abc import Iterable, Set
from typing import TypeVar

from msgspec.structs import replace

from shoal.dialects.addresses import is_same_address
from shoal.dialects.tags import as_known
from shoal.model.folders import Entry, Folder
from shoal.model.items import Item
from shoal.model.library import Changes
from shoal.model.rules import Clock, both_texts, followed, last_change
from shoal.model.sources import Snapshot
from shoal.tree.differences import Operation, Step
from shoal.tree.draft import TreeDraft
from shoal.tree.duplicates import change_address
from shoal.tree.snapshots import without_note

FEW = 3  # links; nobody clears a field of more without leaving it on any
Dated = TypeVar("Dated", Folder, Entry)


class EntryEdits:
    def __init__(
        self,
        draft: TreeDraft,
        clearable: set[str],
        exported: Set[tuple[str, str | None]],
        now: int,
        *,
        prevails: bool = False,
    ) -> None:
        """Only the `clearable` fields lose anything by the file's lacking it.

        With `prevails`, the browser's change is known to be later than any made in Shoal.
        """
        self._prevails = prevails
        self._draft, self._library, self._now = draft, draft.library, now
        self._clearable, self._exported = clearable, exported
        self._changes = Changes()  # of entries, made at the end since a link may have thousands
        self.updated: set[str] = set()  # items
        self.overruled: set[str] = set()  # entries

    def follow(self, operations: Iterable[Operation]) -> None:
        library, readdressed = self._library, []
        for step, was, entry in operations:
            if not (isinstance(was, Entry) and isinstance(entry, Entry)):
                continue
            if step not in (Step.RENAME, Step.EDIT) or entry.id not in library.entries:
                continue
            ours = self._entry(entry.id)
            shown = self._shown(ours)
            new = (self._rename if step is Step.RENAME else self._edit)(ours, was, entry)
            if self._shown(new) != shown:
                self.updated.add(ours.item)
            if new != ours:
                self._changes.entries[new.id] = new
            if ours.item and step is Step.EDIT and not is_same_address(was.url, entry.url):
                readdressed.append(entry)
        self._draft.apply(self._changes)
        for entry in readdressed:
            self._readdress(entry)

    def _entry(self, key: str) -> Entry:
        return self._changes.entries.get(key) or self._library.entries[key]

    def _shown(self, entry: Entry) -> tuple[object, ...]:
        """What the person would call a change, unlike a new icon or date."""
        item = self._library.items.get(entry.item)
        return item and (item.title, item.text, item.tags), entry.title, entry.text, entry.uses

    def _rename(self, ours: Entry, was: Entry, entry: Entry) -> Entry:
        if was.title is None:  # version 2 did not keep a title that the person had edited
            return ours
        if not (item := self._library.items.get(ours.item)):
            return replace(ours, title=entry.title)
        is_written_here = "title" in item.edited and ours.title is None and item.title != was.title
        clock = self._library.clock("items", item.id, "title")
        is_earlier = not (self._prevails or is_later(entry, was, clock))
        if is_written_here and item.title != entry.title and is_earlier:
            self.overruled.add(ours.id)
            return ours
        return self._worded(ours, item, "title", entry.title or "")

    def _edit(self, ours: Entry, was: Entry, entry: Entry) -> Entry:
        known = (self._library.items.get(ours.item) or ours).tags
        was, entry = (replace(each, tags=as_known(each.tags, known)) for each in (was, entry))
        was = self._as_compared(was, entry)
        attributes = followed(ours, "attributes", was.attributes, entry.attributes)
        ours = replace(with_dates(ours, entry), attributes=attributes)
        if not (item := self._library.items.get(ours.item)):
            values = {
                name: followed(ours, name, getattr(was, name), getattr(entry, name))
                for name in ("url", "text", "tags")
            }
            return replace(ours, icon=entry.icon or ours.icon, **values)
        tags, icon = followed(item, "tags", was.tags, entry.tags), entry.icon or item.icon
        item = self._library.items[item.id] = replace(item, tags=tags, icon=icon)
        old_text, text = (without_note(each.text or "", item) for each in (was, entry))
        if text == old_text or (entry.id, entry.text) in self._exported:
            return ours
        shown = item.text if ours.text is None else ours.text
        return self._worded(
            ours, item, "text", text if shown == old_text else both_texts(shown, text)
        )

    def _worded(self, ours: Entry, item: Item, field: str, value: str) -> Entry:
        """The home's words are the item's. Its other entries keep those that they showed."""
        home, *others = self._library.entries_of(item.id)
        old = getattr(item, field)
        if ours.id != home.id or (field == "text" and item.body):
            return replace(ours, **{field: None if value == old else value})
        self._library.items[item.id] = replace(item, **{field: value})
        for other in (self._entry(each.id) for each in others):
            shown = old if getattr(other, field) is None else getattr(other, field)
            self._changes.entries[other.id] = replace(
                other, **{field: None if shown == value else shown}
            )
        return replace(ours, **{field: None})

    def _readdress(self, entry: Entry) -> None:
        """The item follows, with all that the person gave it, unless another entry still has it."""
        library, draft = self._library, self._draft
        if not (ours := library.entries.get(entry.id)) or ours.item == entry.item:
            return
        self.updated.add(ours.item)
        old = library.items[ours.item]
        if len(library.entries_of(old.id)) == 1:
            change_address(draft, old.id, entry.url, self._now)
            return
        if is_new := entry.item not in library.items:
            new = replace(old, id=entry.item, url=entry.url, added=self._now)
            draft.apply(Changes(items={new.id: new}, removed={new.id: None}))
        draft.put(replace(ours, item=entry.item, is_extra=not is_new))

    def _as_compared(self, was: Entry, entry: Entry) -> Entry:
        """The earlier entry without what the file lacks and may not clear."""
        may_clear = self._clearable.__contains__
        return replace(
            was,
            attributes=tuple(p for p in was.attributes if may_clear(p[0]) or p in entry.attributes),
            tags=tuple(tag for tag in was.tags if may_clear("tags") or tag in entry.tags),
            text=(was.text or "") if may_clear("text") or entry.text else "",
        )


def clearable_fields(file: Snapshot, base: Snapshot, *, is_same_form: bool) -> set[str]:
    """A field that the file has nowhere is mostly one that its format or its browser drops."""
    rare = {name for name, count in _fields_in(base).items() if count <= FEW and is_same_form}
    return rare | _fields_in(file).keys()


def _fields_in(tree: Snapshot) -> Counter[str]:
    entries = tree.entries.values()
    counts = Counter(name for entry in entries for name, _ in entry.attributes)
    texts = sum(bool(node.text) for node in tree.below())
    return counts + Counter(text=texts, tags=sum(bool(entry.tags) for entry in entries))


def with_dates(ours: Dated, theirs: Dated) -> Dated:
    """The first date stands, since browsers give what they import a new one."""
    created, modified = ours.created or theirs.created, max(ours.modified, theirs.modified)
    return replace(ours, created=created, modified=modified, guid=theirs.guid or ours.guid)


def is_later(entry: Entry, was: Entry, clock: Clock) -> bool:
    """Whether the browser's change came after the one here. Most files do not say when it was."""
    return bool(clock) and entry.modified > max(was.modified, last_change(clock))
