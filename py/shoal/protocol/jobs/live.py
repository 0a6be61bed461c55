"""The message that brings the browser's own bookmarks to the worker."""

from msgspec import Struct

from shoal.model.browser_tree import BrowserTree
from shoal.protocol.job import Feature, Job
from shoal.protocol.jobs.imports import Imported


class OwnChanges(Struct):
    """The keys of the nodes that Shoal itself has changed since the browser was last read."""

    places: set[str] = set()
    titles: set[str] = set()
    addresses: set[str] = set()
    ids: dict[str, str] = {}  # the library's, for those that it made or put to a new use


class Sighting(Struct):
    tree: BrowserTree
    digest: str
    now: int
    own: OwnChanges


FOLLOW = Job(Feature.IMPORTS, "follow_browser", Sighting, Imported)
