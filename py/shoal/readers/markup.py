"""HTML to passages, images and links. Nothing of the markup itself is kept."""

import re
from html import escape, unescape
from html.parser import HTMLParser

from shoal.model.items import Body, Element, Link
from shoal.readers.addresses import web_address
from shoal.readers.strings import decode_entities, one_line

Attributes = list[tuple[str, str | None]]

UNSEEN = frozenset(["script", "style", "svg", "template", "iframe", "noembed", "noframes"])
HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
BLOCKS = HEADINGS | frozenset(
    """address article aside blockquote caption dd div dl dt figcaption figure footer header hr li
    main ol p pre section summary table title tr ul""".split()  # noqa: SIM905
)
SPACERS = frozenset(["br", "td", "th"])
SMALLEST_IMAGE = 48  # pixels; below it are icons, emoji and the dots that track readers
# Text that only speaks of a tag, as in "The <b> element", does not close it.
SIGN_OF_MARKUP = re.compile(
    r"</(?:\w+:\w+|[abipu]|em|strong|su[bp]|inf|scp?|span|italic|bold|tt|div|h[1-6]|li|blockquote)>"
    r"|<br ?/?>",
    re.IGNORECASE,
)


def read_markup(html: str, base: str | None = None) -> Body:
    """Links are resolved against `base`. Images are left as the markup refers to them."""
    parser = _BodyParser(base)
    parser.parse(html)
    parser.end_passage("")
    return Body(tuple(parser.elements), tuple(parser.links.values()))


def plain_text(html: str) -> str:
    return one_line(read_markup(html).text if "<" in html else unescape(html))


def without_markup(text: str) -> str:
    """For a field that some services fill with HTML and others with text."""
    if SIGN_OF_MARKUP.search(text):
        return read_markup(text).text
    decoded = decode_entities(text)
    return read_markup(decoded).text if SIGN_OF_MARKUP.search(decoded) else decoded


def text_as_html(text: str) -> str:
    return escape(text).replace("\n\n", "<p>")


def first_rows(html: str) -> list[list[str]]:
    """The cells of each table's first row, except where that row is part of a form."""
    parser = _FirstRowParser()
    parser.parse(html)
    return parser.rows


class _Parser(HTMLParser):
    def parse(self, html: str) -> None:
        self.feed(html)
        self.close()

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """`<![if …]>` is a comment, as in browsers. Older Pythons raise an error on some."""
        return self.parse_bogus_comment(i)


class _BodyParser(_Parser):
    def __init__(self, base: str | None) -> None:
        super().__init__()
        self.elements: list[Element] = []
        self.links: dict[str, Link] = {}
        self._words: list[str] = []
        self._base = base
        self._open_link = ("", 0)  # its address, and where its words start
        self._unseen: list[str] = []  # the open elements whose content is not shown
        self._follows_break = False

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        name = tag.removeprefix("jats:")
        if self._unseen or name in UNSEEN:
            self._unseen += [name] if name in UNSEEN else []
        elif name in BLOCKS or (name == "br" and self._follows_break):
            self.end_passage("")
        elif name in SPACERS:
            self._words.append("\n")
            self._follows_break = name == "br"
        elif name == "a":
            self._end_link()
            if not (href := dict(attrs).get("href") or "").startswith("#"):
                self._open_link = (web_address(href, self._base), len(self._words))
        elif name == "img":
            self._add_image({key: value or "" for key, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        name = tag.removeprefix("jats:")
        if name in self._unseen:
            while self._unseen.pop() != name:
                pass
        elif name in BLOCKS and not self._unseen:
            self.end_passage(name)
        elif name == "a" and not self._unseen:
            self._end_link()

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._words.append(data)
            self._follows_break &= data.isspace()

    def end_passage(self, closed: str) -> None:
        text = self._text_from(0)
        if text or self._open_link[1]:
            self._end_link()
        self._words.clear()
        if text and closed == "figcaption" and self.elements and self.elements[-1].image:
            self.elements[-1] = Element(text, self.elements[-1].image)
        elif text:
            self.elements.append(Element(text, is_heading=closed in HEADINGS))

    def _text_from(self, start: int) -> str:
        return one_line("".join(self._words[start:]))

    def _end_link(self) -> None:
        url, start = self._open_link
        if url and not (url in self.links and self.links[url].text):
            self.links[url] = Link(url, self._text_from(start))
        self._open_link = ("", 0)

    def _add_image(self, image: dict[str, str]) -> None:
        sizes = [image.get(side, "") for side in ("width", "height")]
        if any(size.isdecimal() and int(size[:6]) < SMALLEST_IMAGE for size in sizes):
            return
        # A page that loads its images late keeps the real address in a data attribute.
        if source := image.get("data-src") or image.get("src"):
            caption = image.get("alt") or image.get("title", "")
            self.elements.append(Element(one_line(caption), source))


class _FirstRowParser(_Parser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self._row: list[str] | None = None
        self._awaits_row = False

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        if tag == "table":
            self._awaits_row = True
        elif tag == "tr":
            self._row = [] if self._awaits_row else None
            self.rows += [] if self._row is None else [self._row]
            self._awaits_row = False
        elif self._row is not None and tag in ("td", "th"):
            self._row.append("")
        elif self._row is not None and tag == "input":
            self._row.clear()
            self._row = None

    def handle_endtag(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self._row = None

    def handle_data(self, data: str) -> None:
        if self._row:
            self._row[-1] += data
