"""A feed as it was published, whatever its format."""

from shoal.model.record import Record


class FeedEntry(Record, frozen=True):
    guid: str = ""
    url: str = ""
    title: str = ""
    html: str = ""
    date: int | None = None
    authors: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    image: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        """Feeds reuse GUIDs and links, so neither tells entries apart by itself."""
        return self.guid, self.url, self.title


class Channel(Record, frozen=True):
    title: str = ""
    site: str = ""
    url: str = ""  # the feed's own address
    entries: tuple[FeedEntry, ...] = ()
