"""The three ways to organise a library."""

from collections.abc import Mapping
from typing import Literal

from shoal.model.folders import ROOTS, BookmarkFolder, Place, lineage, names_of
from shoal.model.items import Item
from shoal.model.record import Record, make_id
from shoal.model.settings import Setting


class Way(Record, frozen=True):
    """By topic; keep my folders and file the loose items into them; or tidy one folder only."""

    kind: Literal["topic", "folders", "tidy"] = "topic"
    folder: tuple[str, ...] = ()  # the names down to the one to tidy
    twin: int = 0  # which of the folders with those names

    @property
    def key(self) -> str:
        return make_id(self.kind, *self.folder, *([f"#{self.twin}"] if self.twin else []))


WAY = Setting("way", Way, Way("folders"))


def ways_to_tidy(folders: Mapping[str, BookmarkFolder]) -> dict[str, Way]:
    """For each of the person's folders, in their own order, the way that tidies it."""
    counts: dict[tuple[str, ...], int] = {}
    ways = {}
    for folder in sorted(folders.values(), key=lambda folder: (folder.order, folder.id)):
        if folder.id not in ROOTS:
            names = names_of(folders, folder.id)
            counts[names] = counts.get(names, -1) + 1
            ways[folder.id] = Way("tidy", names, counts[names])
    return ways


class TidiedFolder:
    """The folder that a way tidies. For the other ways it has no id and nothing is inside it."""

    def __init__(self, folders: Mapping[str, BookmarkFolder], way: Way) -> None:
        ways = ways_to_tidy(folders) if way.kind == "tidy" else {}
        self.id = next((key for key, each in ways.items() if each == way), "")
        self.inside = {key for key in ways if self.id in lineage(folders, key)}  # itself too

    def home(self, item: Item) -> Place | None:
        """The one of a link's places that its filing stands for. The others stay as they are."""
        if self.inside:
            for place in item.places:
                if place.folder in self.inside:
                    return place
        return item.places[0] if item.places else None
