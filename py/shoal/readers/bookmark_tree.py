"""The folders of a file, and the entries in them."""

from dataclasses import dataclass, field

from shoal.model.folders import MAIN, Entry, Folder
from shoal.model.items import FolderPath
from shoal.model.record import make_id
from shoal.model.sources import Browser, Part


@dataclass
class BookmarkTree:
    """Its ids are the file's own. A folder's is from its path, so it is the same in any library."""

    folders: dict[str, Folder] = field(default_factory=dict)  # parents first
    entries: list[Entry] = field(default_factory=list)  # spelt out, as in a snapshot
    icons: dict[str, str] = field(default_factory=dict)
    is_whole: bool = False  # all of a browser's bookmarks, so a later file may be a version of it
    is_live: bool = False  # the browser's own bookmarks, and no file
    is_listing: bool = False  # Shoal's own table
    browser: Browser = ""  # these as in a Source
    is_html: bool = False
    part: Part = ""
    latest: int = 0

    def folder_at(self, path: FolderPath | None, order: int) -> str:
        """The folder with these names, which is made if need be."""
        if path is None:
            return MAIN
        key: str = path.root or MAIN
        if key != MAIN and key not in self.folders:
            self.folders[key] = Folder(key, path.names[0], order=1)  # before all else
        for name in path.topic:
            parent, key = key, make_id(key, name)
            if key not in self.folders:
                self.folders[key] = Folder(key, name, parent, order=order + 1)
        return key
