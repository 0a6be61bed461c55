"""Links written in each format that Shoal reads, for the benchmark and the tests."""

import csv
import json
from collections.abc import Callable, Mapping, Sequence
from html import escape
from io import BytesIO, StringIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import cramjam

from shoal.bench.inputs import LabelledLink, bookmark_file
from shoal.bench.made_pdf import make_pdf
from shoal.readers.image_types import png_file

Links = Sequence[LabelledLink]


def _each(links: Links, pattern: str, written: Callable[[str], str] = escape) -> str:
    return "".join(
        pattern.format(url=written(link.url), title=written(link.title), text=written(link.text))
        for link in links
    )


def _records(links: Links, url: str, title: str, text: str) -> list[dict[str, str]]:
    return [{url: link.url, title: link.title, text: link.text} for link in links]


def _table(links: Links) -> str:
    text = StringIO()
    rows = [(link.title, link.url, link.text, "2019-03-14") for link in links]
    csv.writer(text).writerows([("title", "url", "note", "created"), *rows])
    return text.getvalue()


def _firefox(links: Links) -> str:
    children = _records(links, "uri", "title", "keyword")
    return json.dumps({"type": "text/x-moz-place-container", "children": children})


def rss_feed(links: Links, title: str = "News") -> str:
    item = (
        "<item><title>{title}</title><link>{url}</link><guid>{url}</guid>"
        "<pubDate>Thu, 14 Mar 2019 09:00:00 GMT</pubDate><description>{text}</description></item>\n"
    )
    return f'<rss version="2.0"><channel><title>{title}</title>{_each(links, item)}</channel></rss>'


def oai_records(links: Links) -> str:
    return _each(
        links,
        "<record><header><identifier>{url}</identifier></header><metadata><dc><title>{title}</title>"
        "<description>{text}</description></dc></metadata></record>\n",
    )


def _page(link: LabelledLink) -> str:
    menu = "".join(f'<li><a href="/{n}">Section {n}</a></li>' for n in range(40))
    article = "".join(f"<p>{escape(line)}</p>" for line in link.text.splitlines())
    return (
        f"<!doctype html><title>{escape(link.title)}</title><nav>{menu}</nav><div>{article}</div>"
    )


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return packed.getvalue()


def png(side: int = 16, seed: int = 0) -> bytes:
    noise = Random(seed)
    return png_file(side, side, b"".join(b"\0" + noise.randbytes(3 * side) for _ in range(side)))


_POCKET = '<li><a href="{url}" time_added="1552564800">{title}</a></li>\n'
_ATOM = "<entry><id>{url}</id><title>{title}</title><summary>{text}</summary></entry>\n"
_NOTE = "<note><title>{title}</title><content>{url} {text}</content></note>\n"
_MIME = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\n"

# One file holds all the links.
COLLECTIONS: dict[str, Callable[[Links], str | bytes]] = {
    "Netscape HTML": lambda links: bookmark_file(links)[1],
    "Pocket HTML": lambda links: f"<title>Pocket Export</title><ul>{_each(links, _POCKET)}</ul>",
    "Chrome": lambda links: json.dumps(
        {"roots": {"other": {"children": _records(links, "url", "name", "guid")}}}
    ),
    "Firefox JSON": _firefox,
    "Firefox LZ4": lambda links: (
        b"mozLz40\0" + bytes(cramjam.lz4.compress_block(_firefox(links).encode()))
    ),
    "Pinboard": lambda links: json.dumps(_records(links, "href", "description", "extended")),
    "CSV": _table,
    "CSV in UTF-16": lambda links: _table(links).encode("utf-16"),
    "Addresses": lambda links: _each(links, "{url} {title}\n", str),
    "ZIP": lambda links: zipped({"bookmarks.html": bookmark_file(links)[1]}),
    "RSS": rss_feed,
    "Atom": lambda links: f'<feed xmlns="http://www.w3.org/2005/Atom">{_each(links, _ATOM)}</feed>',
    "JSON Feed": lambda links: json.dumps(
        {
            "version": "https://jsonfeed.org/version/1.1",
            "items": _records(links, "id", "title", "content_text"),
        }
    ),
    "OAI-PMH": lambda links: f"<OAI-PMH><ListRecords>{oai_records(links)}</ListRecords></OAI-PMH>",
    "BibTeX": lambda links: _each(
        links, "@misc{{{url},\n title={{{title}}},\n url={{{url}}}}}\n", str
    ),
    "PubMed": lambda links: "".join(
        f"PMID- {number}\nTI  - {link.title}\nAB  - {link.text}\n\n"
        for number, link in enumerate(links, 1)
    ),
    "EndNote": lambda links: _each(links, "%0 Journal Article\n%T {title}\n%U {url}\n\n", str),
    "CSL JSON": lambda links: json.dumps(
        [
            {"type": "article", "id": link.url, "title": link.title, "URL": link.url}
            for link in links
        ]
    ),
    "Evernote": lambda links: f'<?xml version="1.0"?><en-export>{_each(links, _NOTE)}</en-export>',
    "RIS": lambda links: _each(links, "TY  - JOUR\nTI  - {title}\nAB  - {text}\nER  - \n", str),
}
# One file for each link.
DOCUMENTS: dict[str, Callable[[LabelledLink], str | bytes]] = {
    "Page": _page,
    "MHTML": lambda link: f"{_MIME}Content-Type: text/html\n\n{_page(link)}\n--b--\n",
    "Markdown": lambda link: _each([link], "# {title}\n\n{text}\n"),
    "Text": lambda link: f"{link.title}\n\n{link.text}\n",
    "PDF": lambda link: make_pdf([link.text.splitlines()], link.title),
}
