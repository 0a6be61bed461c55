"""Small files in every format, and ways to read them without a browser."""

import asyncio
import json
import random
import struct
import zlib
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import cramjam
import msgspec

from local_host import LocalHost
from shoal.engine.importing import import_files
from shoal.engine.session import Session
from shoal.model.importing import ImportRequest, Upload
from shoal.model.items import Body, body_key
from shoal.readers.detection import read_file
from shoal.readers.file import File
from shoal.site.made_pdf import make_pdf

NOW = 1_800_000_000
PROSE = "A rye loaf needs a sour starter, a slow rise and two days of rest before it is cut."


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def read(content, name="file"):
    return asyncio.run(read_file(File(name, as_bytes(content)), LocalHost().require))


def only(content, name="file"):
    (item,) = read(content, name).items
    return item


def body_of(reading):
    return msgspec.json.decode(reading.blobs[body_key(reading.items[0].id)], type=Body)


def run(session, job, request):
    """Run a job and take its changes, as the page would."""
    imported = asyncio.run(job(session, request))
    session.library.apply(imported.changes)
    return imported


def drop(files, session=None):
    session = session or Session(LocalHost())
    session.host.uploads = [as_bytes(content) for content in files.values()]
    uploads = tuple(map(Upload, files, map(len, session.host.uploads)))
    return session, run(session, import_files, ImportRequest(uploads, NOW))


def titles(session):
    return sorted(item.title for item in session.library.items.values())


def netscape(*lines):
    return "\n".join(["<!DOCTYPE NETSCAPE-Bookmark-file-1>", "<DL><p>", *lines, "</DL><p>", ""])


def rss(*items, title="Village news", head=""):
    entries = "".join(f"<item>{item}</item>" for item in items)
    return f'{head}<rss version="2.0"><channel><title>{title}</title>{entries}</channel></rss>'


def story(title, link=None, more=""):
    link = link or f"https://example.org/{zlib.crc32(title.encode())}"
    return f"<title>{escape(title)}</title><link>{escape(link)}</link>{more}"


def atom(*entries):
    return (
        f'<feed xmlns="http://www.w3.org/2005/Atom"><title>Diary</title>{"".join(entries)}</feed>'
    )


def opml(*urls):
    outlines = "".join(f'<outline type="rss" text="" xmlUrl="{escape(url)}"/>' for url in urls)
    return f'<opml version="2.0"><body>{outlines}</body></opml>'


def page(title, content=f"<p>{PROSE}</p>", head=""):
    return f"<!doctype html><head><title>{title}</title>{head}</head><body>{content}</body>"


def oai(*record_titles, token="", more=""):
    records = "".join(
        f"<record><header><identifier>oai:{zlib.crc32(title.encode())}</identifier></header><metadata>"
        f'<dc xmlns="http://purl.org/dc/elements/1.1/"><title>{escape(title)}</title></dc>'
        "</metadata></record>"
        for title in record_titles
    )
    listed = f"<ListRecords>{records}{more}<resumptionToken>{token}</resumptionToken></ListRecords>"
    return oai_answer(listed)


def oai_answer(content):
    return f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{content}</OAI-PMH>'


def zipped(files):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return packed.getvalue()


def png(side=16):
    rows = b"".join(b"\0" + random.Random(row).randbytes(3 * side) for row in range(side))
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (header, b"IDAT" + zlib.compress(rows), b"IEND")
    )


def firefox_backup(title):
    link = {"uri": "https://example.org/rye", "title": title, "dateAdded": 1552564800000000}
    toolbar = {"root": "toolbarFolder", "title": "toolbar", "children": [link | {"tags": "a,b"}]}
    tags = {"root": "tagsFolder", "children": [{"title": "a", "children": [link]}]}
    return json.dumps({"type": "text/x-moz-place-container", "children": [toolbar, tags]})


def one_of_each(title):
    """For each format, a file that holds one item with this title."""
    url, marked = "https://example.org/rye", escape(title)
    chrome = {"children": [{"name": title, "url": url}], "name": "Bookmarks bar"}
    lz4 = bytes(cramjam.lz4.compress_block(firefox_backup(title).encode()))
    quoted = title.replace('"', '""')
    mime = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\n"
    files = {
        "netscape": netscape("<DT><H3>Bread</H3><DL>", f'<DT><A HREF="{url}">{marked}</A></DL>'),
        "pocket": page(
            "Pocket Export", f'<ul><li><a href="{url}" time_added="1">{marked}</a></ul>'
        ),
        "chrome": json.dumps({"roots": {"bookmark_bar": chrome}}),
        "firefox": firefox_backup(title),
        "jsonlz4": b"mozLz40\0" + lz4,
        "pinboard": json.dumps([{"href": url, "description": title, "extended": PROSE}]),
        "csv": f'title,url,created\n"{quoted}",{url},2019-03-14\n',
        "utf16": f'title\turl\n"{quoted}"\t{url}\n'.encode("utf-16"),
        "addresses": f"{url} {title}\n",
        "rss": rss(story(title, more=f"<description>{PROSE}</description>")),
        "atom": atom(f"<entry><id>1</id><title>{marked}</title></entry>"),
        "jsonfeed": json.dumps({"version": "jsonfeed.org/1", "items": [{"id": 1, "title": title}]}),
        "oai": oai(title),
        "page": page(marked),
        "mhtml": f"{mime}Content-Type: text/html\n\n{page(marked)}\n--b--\n",
        "markdown": f"# {marked}\n\n{PROSE}\n",
        "text": f"{title}\n\n{PROSE}\n",
        "pdf": make_pdf([[PROSE]], title=title),
        "bibtex": f"@book{{rye,\n title = {{{title}}},\n year = 2019\n}}\n",
        "ris": f"TY  - BOOK\nTI  - {title}\nER  - \n",
        "zip": zipped({"notes/rye.txt": f"{title}\n\nPacked."}),
    }
    return {name: as_bytes(content) for name, content in files.items()}
