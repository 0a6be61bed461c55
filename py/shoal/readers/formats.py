"""The formats that Shoal reads. Each loads its reader, and the reader's libraries, on first use."""
# ruff: noqa: N802 (the decorator turns each function into a constant)

from collections.abc import Callable
from dataclasses import dataclass

from shoal.model.errors import RefusalError
from shoal.readers.file import File
from shoal.readers.reading import Reading

Reader = Callable[[File], Reading]

# Always together: Beautiful Soup looks for chardet once, when it is first imported.
TEXT_PACKAGES = ("beautifulsoup4", "chardet")
DATES = "python-dateutil"


@dataclass(frozen=True)
class Format:
    name: str
    packages: tuple[str, ...]  # to install before `load` is called
    load: Callable[[], Reader]

    def read(self, file: File) -> Reading:
        read = self.load()
        try:
            return read(file)
        except RefusalError:
            raise
        except Exception as error:  # parsers raise all manner of things on damaged input
            raise RefusalError(
                f"It looks like {self.name}, but is damaged or cut short."
            ) from error


def _format(name: str, *packages: str) -> Callable[[Callable[[], Reader]], Format]:
    return lambda load: Format(name, packages, load)


@_format("a list of addresses")
def ADDRESS_LIST() -> Reader:
    from shoal.readers.bookmarks.address_list import read

    return read


@_format("a ZIP archive")
def ARCHIVE() -> Reader:
    from shoal.readers.archive import read

    return read


@_format("BibTeX", "bibtexparser")
def BIBTEX() -> Reader:
    from shoal.readers.references.bibtex import read

    return read


@_format("an answer from Crossref")
def CROSSREF() -> Reader:
    from shoal.readers.references.crossref import read

    return read


@_format("an image")
def IMAGE() -> Reader:
    from shoal.readers.documents.image import read

    return read


@_format("JSON bookmarks or a JSON feed", DATES)
def JSON() -> Reader:
    from shoal.readers.json_file import read

    return read


@_format("a reading list")
def LINK_LISTS() -> Reader:
    from shoal.readers.bookmarks.link_lists import read

    return read


@_format("Markdown", "markdown-it-py", "ruamel-yaml")
def MARKDOWN() -> Reader:
    from shoal.readers.documents.markdown import read

    return read


@_format("a saved page")
def MHTML() -> Reader:
    from shoal.readers.documents.mhtml import read

    return read


@_format("a Firefox backup", "cramjam")
def MOZLZ4() -> Reader:
    from shoal.readers.bookmarks.mozlz4 import read

    return read


@_format("a bookmarks file")
def NETSCAPE() -> Reader:
    from shoal.readers.bookmarks.netscape import read

    return read


@_format("an OAI-PMH response")
def OAI() -> Reader:
    from shoal.readers.references.oai import read

    return read


@_format("OPML")
def OPML() -> Reader:
    from shoal.readers.feeds.opml import read

    return read


@_format("Shoal's own CSV")
def OWN_CSV() -> Reader:
    from shoal.readers.own_listings import read_csv

    return read_csv


@_format("Shoal's own JSON Lines")
def OWN_JSONL() -> Reader:
    from shoal.readers.own_listings import read_jsonl

    return read_jsonl


@_format("a web page", *TEXT_PACKAGES)
def PAGE() -> Reader:
    from shoal.readers.documents.page import read

    return read


@_format("a PDF", "pypdfium2")
def PDF() -> Reader:
    from shoal.readers.documents.pdf import read

    return read


@_format("text")
def PLAIN_TEXT() -> Reader:
    from shoal.readers.documents.plain_text import read

    return read


@_format("RIS")
def RIS() -> Reader:
    from shoal.readers.references import tagged

    return tagged.RIS.read


@_format("a report of checked links")
def LINK_REPORT() -> Reader:
    from shoal.readers.feeds.link_report import read

    return read


@_format("a file of fetched feeds")
def SNAPSHOT() -> Reader:
    from shoal.readers.feeds.snapshot import read

    return read


@_format("a table of links", DATES)
def TABLE() -> Reader:
    from shoal.readers.tables.delimited import read

    return read


@_format("an answer from a wiki")
def WIKIPEDIA() -> Reader:
    from shoal.readers.documents.wikipedia import read

    return read


@_format("a feed", "feedparser")
def XML_FEED() -> Reader:
    from shoal.readers.feeds.xml_feed import read

    return read


@_format("PubMed's records")
def PUBMED() -> Reader:
    from shoal.readers.references import tagged

    return tagged.PUBMED.read


@_format("EndNote's records")
def ENDNOTE() -> Reader:
    from shoal.readers.references import tagged

    return tagged.ENDNOTE.read


@_format("records from Web of Science")
def WEB_OF_SCIENCE() -> Reader:
    from shoal.readers.references import tagged

    return tagged.WEB_OF_SCIENCE.read


@_format("EndNote's XML")
def ENDNOTE_XML() -> Reader:
    from shoal.readers.references.endnote_xml import read

    return read


@_format("Zotero's RDF")
def ZOTERO_RDF() -> Reader:
    from shoal.readers.references.zotero_rdf import read

    return read


@_format("an Evernote notebook")
def EVERNOTE() -> Reader:
    from shoal.readers.documents.evernote import read

    return read


@_format("a shortcut to a page")
def SHORTCUT() -> Reader:
    from shoal.readers.bookmarks.shortcut import read

    return read


@_format("text in a code fence")
def FENCED() -> Reader:
    from shoal.readers.fenced import read

    return read
