"""Which format a file is in, told by its content."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Awaitable, Callable
from itertools import count

from shoal.dialects.cells import COLUMNS
from shoal.model.errors import RefusalError
from shoal.readers import formats
from shoal.readers.fenced import FENCED
from shoal.readers.file import File
from shoal.readers.formats import Format
from shoal.readers.image_types import image_ending
from shoal.readers.limits import check_nesting
from shoal.readers.reading import Reading
from shoal.readers.xml_text import root_tag
from shoal.storage import workspace

STRAY_ZEROS = 2  # more zero bytes near the start, and a file is not text
# A server's warning or a person's remark sometimes comes first.
MARKUP_START = re.compile(r"<|[^<`]{1,400}\n<(?:\?xml|!doctype)", re.IGNORECASE)
SIGN_OF_MARKDOWN = re.compile(r"^(?:#{1,6} \S|```|---\n\w+:)|\]\(\S+\)|\[\[\w", re.MULTILINE)
XML_ROOTS = {
    "rss": formats.XML_FEED,
    "rdf": formats.XML_FEED,
    "feed": formats.XML_FEED,
    "opml": formats.OPML,
    "oai-pmh": formats.OAI,
    "en-export": formats.EVERNOTE,
}
WORKSPACE = (
    "It is a workspace inside an archive, or one that an editor has saved again. Drop the file "
    "by itself, as it was exported."
)
DATABASE = "It is a database, which Shoal does not read. Export its links as HTML or CSV."
PLACES = (
    "It is Firefox's database, which holds your history too and is not read. In Firefox, open "
    "Bookmarks › Manage bookmarks, then Import and Backup › Backup, and drop that file."
)
# Text has no signature to tell prose from a program or a log, so here the name must speak.
TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".markdown", ".rst", ".org")
# A document's text may fill the whole head, and hide the fields that follow it.
OWN_JSON_LINE = r'\{"url":(?>.*?,"title":".*?","text":")(?:(?>.*?,"group":\[).*,"card":|.{30000})'


async def read_file(
    file: File, require: Callable[..., Awaitable[None]], expected: Format | None = None
) -> Reading:
    """Through any wrappings. `require` makes packages importable."""
    for depth in count():
        check_nesting(depth)
        if not (found := _binary_format(file.data)):
            if file.as_utf8 is None:
                await require(*formats.TEXT_PACKAGES)
            found = expected or _format_of_text(file)
        await require(*found.packages)
        reading = found.read(file)
        if reading.inner is None:
            break
        file = reading.inner
    if file.decoding_warning:
        reading.warnings.append(file.decoding_warning)
    reading.warnings += reading.where_skipped()
    return reading


def _binary_format(data: bytes) -> Format | None:
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return formats.ARCHIVE
    if data.startswith(b"mozLz40\0"):
        return formats.MOZLZ4
    if data.startswith(b"SQLite format 3\0"):
        raise RefusalError(PLACES if b"moz_places" in data else DATABASE)
    if data.startswith(b"bplist00"):
        return formats.SHORTCUT
    if re.search(rb"(?:^|[\n\xbf])\s*%PDF-\d", data[:1024]):
        return formats.PDF
    if image_ending(data):
        return formats.IMAGE
    if data[:4096].count(0) > STRAY_ZEROS and not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise RefusalError("It is not in a format that Shoal reads.")
    return None


def _format_of_text(file: File) -> Format:
    if not file.head and not file.text.strip():
        raise RefusalError("The file is empty.")
    if file.head.startswith(workspace.MAGIC.decode().strip()):
        raise RefusalError(WORKSPACE)
    if file.head.startswith("```") and file.suffix != ".md" and FENCED.fullmatch(file.text):
        return formats.FENCED
    return _markup_format(file.head) or _marked_format(file.head) or _unmarked_format(file)


def _markup_format(head: str) -> Format | None:
    if not MARKUP_START.match(head) or re.match(r"<https?://", head):
        return None
    root = root_tag(head)
    name = root[1].rpartition(":")[2].lower() if root else ""

    def has(pattern: str) -> bool:
        return bool(re.search(pattern, head, re.IGNORECASE))

    if name == "rdf" and has("zotero.org/namespaces|purl.org/net/biblio") and not has("<channel"):
        return formats.ZOTERO_RDF
    if name in XML_ROOTS:
        return XML_ROOTS[name]
    if name in ("xml", "records") and has(r"<records>\s*<record>"):
        return formats.ENDNOTE_XML
    if name == "plist" and has("<key>(?:URL|WebBookmarkType)</key>"):
        return formats.SHORTCUT
    if has(r"<!doctype\s+netscape-bookmark|<dt>\s*<(?:a|h3)\s[^<>]*add_date="):
        return formats.NETSCAPE
    if has(r"<title>(?:Pocket|Instapaper:) Export<|<li><a [^<>]*time_added="):
        return formats.LINK_LISTS
    if has(r"<!doctype html|<body"):
        return formats.PAGE
    if has(r"<dl>\s*(?:<p>\s*)?<dt>\s*<(?:a\s|h3)"):
        return formats.NETSCAPE
    if has(r"\n#{1,6} \S") and not has("<html|<head"):
        return None  # Markdown that opens with some HTML
    if has(r"<(?:html|head|meta|p|div|h[1-6]|article|table|ul)[\s>]"):
        return formats.PAGE
    if has(r"\A<(?:\?xml|!|\w+>\s*<)"):
        raise RefusalError("It is markup that is cut short, or not of a kind that Shoal reads.")
    return None


def _marked_format(head: str) -> Format | None:
    signs = (
        (formats.SNAPSHOT, r'\A\{\s*"format":\s*"shoal-feeds'),
        (formats.LINK_REPORT, r'\A\{\s*"format":\s*"shoal-links'),
        (formats.OWN_JSONL, OWN_JSON_LINE),
        (
            formats.OWN_CSV,
            ",".join(f'"?{name}"?' for name in COLUMNS) + r'(?:,"?(?:authors|cluster)"?)*\n',
        ),
        (formats.SHORTCUT, r"\A(?:\[.*\]\n|\w+=.*\n|\n)*?\[(?:InternetShortcut|Desktop Entry)\]"),
        (formats.JSON, r'\A(?://.*\n\s*)*(?:\{\s*(?:["}]|\Z)|\[\s*(?:\{|"|\]\s*\Z|\Z|\[\s*[\["]))'),
        (formats.MHTML, r"\A(?:.+\n){1,20}Content-Type: multipart/related"),
        (formats.RIS, r"\A(?:.*\n){0,12}[ \t]*TY {1,3}- "),
        (formats.PUBMED, r"\APMID- ?\d"),
        (formats.ENDNOTE, r"\A%0 \w.*\n%\S "),
        (formats.WEB_OF_SCIENCE, r"\AFN .*\nVR "),
        (formats.BIBTEX, r"\A(?:(?!```|# ).*\n)*?[ \t]*@\w+\s*\{[^,={}\n]*(?:,\s*[\w-]+\s*)?="),
    )
    head = head.replace("\xa0", " ")  # as text that was copied from a page has
    return next((found for found, sign in signs if re.match(sign, head)), None)


def _unmarked_format(file: File) -> Format:
    from shoal.readers.bookmarks.address_list import is_address_list
    from shoal.readers.secrets import check_text
    from shoal.readers.tables.shape import ROWS_ABOVE_HEADER, is_table

    if is_table(file.head, is_named_so=file.suffix in (".csv", ".tsv")):
        # Only the top, where its header is: a bookmark's note may well speak of passwords.
        check_text("\n".join(file.head.split("\n")[: 2 * ROWS_ABOVE_HEADER]))
        return formats.TABLE
    check_text(file.text)
    if is_address_list(file):
        return formats.ADDRESS_LIST
    if file.suffix in (".csv", ".tsv"):
        raise RefusalError("The table has no column of addresses, such as one named URL.")
    if "/" in file.name and not file.url and file.suffix not in TEXT_SUFFIXES:
        raise RefusalError("It is not a document or a list of bookmarks.")
    is_markdown = file.suffix in (".md", ".markdown") or SIGN_OF_MARKDOWN.search(file.head)
    return formats.MARKDOWN if is_markdown else formats.PLAIN_TEXT
