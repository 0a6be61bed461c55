"""The formats that Shoal reads, and the libraries that each needs."""

from dataclasses import dataclass
from importlib import import_module

from shoal.model.errors import RefusalError
from shoal.readers.file import File
from shoal.readers.reading import Reading


@dataclass(frozen=True)
class Format:
    name: str
    module: str  # in this package, with a function `read(file) -> Reading`
    packages: tuple[str, ...] = ()  # to load before the module

    def read(self, file: File) -> Reading:
        reader = import_module(f"shoal.readers.{self.module}")
        try:
            reading: Reading = reader.read(file)
        except RefusalError:
            raise
        except Exception as error:  # parsers raise all manner of things on damaged input
            raise RefusalError(
                f"It looks like {self.name}, but is damaged or cut short."
            ) from error
        return reading


TEXT_PACKAGES = ("beautifulsoup4", "chardet")  # to turn bytes into text
DATES = ("python-dateutil",)

ADDRESS_LIST = Format("a list of addresses", "bookmarks.address_list")
ARCHIVE = Format("a ZIP archive", "archive")
BIBTEX = Format("BibTeX", "references.bibtex", ("bibtexparser",))
CROSSREF = Format("an answer from Crossref", "references.crossref")
IMAGE = Format("an image", "documents.image")
JSON = Format("JSON bookmarks or a JSON feed", "json_file", DATES)
LINK_LISTS = Format("a reading list", "bookmarks.link_lists")
MARKDOWN = Format("Markdown", "documents.markdown", ("markdown-it-py",))
MHTML = Format("a saved page", "documents.mhtml")
MOZLZ4 = Format("a Firefox backup", "bookmarks.mozlz4", ("cramjam",))
NETSCAPE = Format("a bookmarks file", "bookmarks.netscape")
OAI = Format("an OAI-PMH response", "references.oai")
OPML = Format("OPML", "feeds.opml")
PAGE = Format("a web page", "documents.page")
PDF = Format("a PDF", "documents.pdf", ("pypdfium2",))
PLAIN_TEXT = Format("text", "documents.plain_text")
RIS = Format("RIS", "references.ris", ("rispy",))
SNAPSHOT = Format("a file of fetched feeds", "feeds.snapshot")
TABLE = Format("a table of links", "tables.delimited", DATES)
WIKIPEDIA = Format("an answer from a wiki", "documents.wikipedia")
XML_FEED = Format("a feed", "feeds.xml_feed", ("feedparser",))
