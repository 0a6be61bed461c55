"""The folders of one file and the entries in them, on their way into the library."""

from collections import defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from shoal.model.folders import MAIN, TOOLBAR, BookmarkFolder, Place
from shoal.model.items import Extra, Folder, Item
from shoal.model.record import make_id
from shoal.model.snapshots import SeenFolder, title_mark
from shoal.readers.reading import Reading

Link = Item | Extra
# No screen shows more links on a toolbar than this, even as bare icons.
SHORT_TOOLBAR = 40
KEPT_ON_A_CROWDED_TOOLBAR = 12  # about as many as a laptop shows with their titles


@dataclass
class IncomingTree:
    folders: dict[str, BookmarkFolder]  # by the file's own ids, parents first
    copies: dict[str, list[Link]]  # by the link's id; each copy has one place

    @classmethod
    def of(cls, reading: Reading) -> "IncomingTree":
        """A table or a list gives only paths. A document's directory is no bookmark folder."""
        incoming = cls(dict(reading.tree.folders) if reading.tree else {}, {})
        links: list[Link] = [*reading.items, *reading.extras]
        for link in links:
            if link.places:
                incoming.copies.setdefault(link.id, []).append(link)
            elif link.folders and (isinstance(link, Extra) or link.kind == "bookmark"):
                for folder in link.folders:
                    created = 1000 * (link.date or 0)
                    place = Place(incoming._id_for(folder, link.order), link.order, created)
                    incoming.copies.setdefault(link.id, []).append(replace(link, places=(place,)))
        return incoming

    def children(self) -> defaultdict[str, list[str]]:
        children: defaultdict[str, list[str]] = defaultdict(list)
        for folder in self.folders.values():
            if folder.id != MAIN:
                children[folder.parent].append(folder.id)
        return children

    def seen(self) -> dict[str, SeenFolder]:
        """In the form of a snapshot."""
        entries: defaultdict[str, list[str]] = defaultdict(list)
        for key, copies in self.copies.items():
            for copy in copies:
                entries[copy.places[0].folder].append(key + title_mark(copy.title))
        return {
            key: SeenFolder(folder.name, folder.parent, " ".join(entries[key]))
            for key, folder in self.folders.items()
        }

    def mark_overflow(self) -> None:
        """A crowded toolbar keeps its first links, and the rest count as loose."""
        on_toolbar = sorted(
            (copy.places[0].order, key, number)
            for key, copies in self.copies.items()
            for number, copy in enumerate(copies)
            if copy.places[0].folder == TOOLBAR and isinstance(copy, Item)
        )
        if len(on_toolbar) > SHORT_TOOLBAR:
            for _, key, number in on_toolbar[KEPT_ON_A_CROWDED_TOOLBAR:]:
                copy = self.copies[key][number]
                place = replace(copy.places[0], is_overflow=True)
                self.copies[key][number] = replace(copy, places=(place,))

    def _id_for(self, folder: Folder, order: int) -> str:
        key: str = folder.root or MAIN
        if key not in self.folders:
            self.folders[key] = BookmarkFolder(key, folder.names[0] if key != MAIN else "")
        for name in folder.topic:
            parent, key = key, make_id(key, name)
            if key not in self.folders:
                self.folders[key] = BookmarkFolder(key, name, parent, order)
        return key
