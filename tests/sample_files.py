"""Small files in every format, and ways to read them without a browser."""

import asyncio
import json
import zlib
from html import escape

import msgspec

from local_host import LocalHost
from shoal.bench.inputs import LabelledLink
from shoal.bench.made_files import COLLECTIONS, DOCUMENTS, oai_records
from shoal.engine.imports.files import import_files
from shoal.engine.session import Session
from shoal.model.items import Body, body_key
from shoal.protocol.jobs.imports import ImportRequest, Upload
from shoal.readers.detection import read_file
from shoal.readers.file import File

NOW = 1_800_000_000
PROSE = "A rye loaf needs a sour starter, a slow rise and two days of rest before it is cut."
DEBRIS = [
    b"<",
    b">",
    b'"',
    b"&",
    b"\0",
    b"\xff",
    b"\\ud83d",
    b"&#xD800;",
    b"{",
    b"[",
    b"\n",
    b"<!--",
    b"9" * 30,
]
MARKUP = "Use <img src=x onerror=alert(1)> & <script>"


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
    records = oai_records([LabelledLink(f"oai:{title}", title) for title in record_titles])
    listed = f"<ListRecords>{records}{more}<resumptionToken>{token}</resumptionToken></ListRecords>"
    return oai_answer(listed)


def oai_answer(content):
    return f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{content}</OAI-PMH>'


def wiki_answer(query):
    """A search with no end of results."""
    start = int(query.get("gsroffset", 0))
    end = start + int(query["gsrlimit"])
    pages = [
        {"title": f"Tide {n}", "fullurl": f"https://wiki.example/{n}", "extract": PROSE}
        for n in range(start, end)
    ]
    more = {"gsroffset": end, "continue": "gsroffset||"}
    return json.dumps({"continue": more, "query": {"pages": pages}})


def mangled(data, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(data))
        end = start + chance.randint(0, 12)
        middles = [b"", chance.choice(DEBRIS), chance.randbytes(3), data[start:end] * 50]
        data = data[:start] + chance.choice(middles) + data[end:]
    return data


def one_of_each(title, url="https://example.org/rye"):
    """For each format, a file that holds one item with this title."""
    link = LabelledLink(url, title, PROSE)
    files = {name: write([link]) for name, write in COLLECTIONS.items()}
    files |= {name: write(link) for name, write in DOCUMENTS.items()}
    return {name: as_bytes(content) for name, content in files.items()}
