"""The export buttons. What they export may depend on what the person is looking at."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from datetime import date
from operator import itemgetter

from msgspec import Struct

from shoal.browser.dom import find, on
from shoal.browser.ffi import Js, as_blob, is_blob
from shoal.browser.files import download, text_blob
from shoal.editor.jobs import Jobs
from shoal.model.errors import RefusalError
from shoal.ui.shell.scope import Scope
from shoal.writers.rows import Row

# Returns pieces of text or a Blob, or None to leave the export to one of a wider scope.
Producer = Callable[[], Awaitable[Iterator[str] | Js | None]]
Listing = Callable[[], Sequence[Row] | None]


class ExportFormat(Struct, frozen=True):
    stem: str
    ending: str
    media_type: str

    @property
    def file_name(self) -> str:
        return f"shoal-{self.stem}-{date.today()}.{self.ending}"


FORMATS = {
    "bookmarks": ExportFormat("bookmarks", "html", "text/html"),
    "firefox": ExportFormat("firefox-bookmarks", "json", "application/json"),
    "jsonl": ExportFormat("items", "jsonl", "application/jsonl"),
    "csv": ExportFormat("items", "csv", "text/csv"),
    "markdown": ExportFormat("items", "md", "text/markdown"),
    "bibtex": ExportFormat("references", "bib", "application/x-bibtex"),
    "ris": ExportFormat("references", "ris", "application/x-research-info-systems"),
    "opml": ExportFormat("feeds", "opml", "text/x-opml"),
    "canvas": ExportFormat("board", "canvas", "application/octet-stream"),
    "png": ExportFormat("view", "png", "image/png"),
    "svg": ExportFormat("poster", "svg", "image/svg+xml"),
    "workspace": ExportFormat("workspace", "shoal", "application/octet-stream"),
}


class Exports:
    def __init__(self, jobs: Jobs) -> None:
        self.before_export: list[Callable[[], Awaitable[object]]] = []
        self._jobs = jobs
        self._producers: defaultdict[str, list[tuple[Scope, Producer]]] = defaultdict(list)
        self._listings: list[tuple[Scope, Listing, Callable[[], str]]] = []
        for kind in FORMATS:
            on(find(f"[data-export={kind}]"), "click", self._on_click)

    def add(self, kind: str, producer: Producer, scope: Scope = Scope.PAGE) -> None:
        self._producers[kind].append((scope, producer))
        self._producers[kind].sort(key=itemgetter(0))

    def add_listing(
        self,
        listing: Listing,
        scope: Scope = Scope.PAGE,
        title: Callable[[], str] = lambda: "Library",
    ) -> None:
        """The rows of the exports that list items."""
        self._listings.append((scope, listing, title))
        self._listings.sort(key=itemgetter(0))

    def rows(self) -> Sequence[Row]:
        return next(rows for _, listing, _ in self._listings if (rows := listing()) is not None)

    def title(self) -> str:
        """Of the listing that gives the rows."""
        return next(title() for _, listing, title in self._listings if listing() is not None)

    def lists_everything(self) -> bool:
        return all(scope is Scope.PAGE or rows() is None for scope, rows, _ in self._listings)

    def start(self, kind: str) -> None:
        self._jobs.run("Exporting", lambda: self._export(kind))

    def _on_click(self, event: Js) -> None:
        self.start(event.currentTarget.dataset.export)

    async def _export(self, kind: str) -> None:
        for prepare in self.before_export:
            await prepare()
        form = FORMATS[kind]
        for _, producer in self._producers[kind]:
            if (content := await producer()) is not None:
                blob = content if is_blob(content) else await text_blob(content)
                download(form.file_name, as_blob(blob, media_type=form.media_type))
                return
        raise RefusalError("This view has nothing to export in that form.")
