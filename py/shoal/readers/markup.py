"""HTML to passages, images and links. Nothing of the markup itself is kept."""

import re
from html import escape, unescape

from shoal.model.items import Body, Element, Link
from shoal.readers.addresses import web_address
from shoal.readers.strings import one_line
from shoal.readers.tags import ATTRIBUTES, attributes

UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|svg|template)(?=[\s>])[^<>]*+(?<!/)>.*?(?:</\1\s*>|\Z)",
    re.IGNORECASE | re.DOTALL,
)
TAG = re.compile(rf"<(/?)([a-zA-Z!?][\w:-]*+)({ATTRIBUTES})>")
HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
BLOCKS = HEADINGS | frozenset(
    """address article aside blockquote caption dd div dl dt figcaption figure footer header hr li
    main ol p pre section summary table tr ul""".split()  # noqa: SIM905
)
SPACERS = frozenset(["br", "td", "th"])
SMALLEST_IMAGE = 48  # pixels; below it are icons, emoji and the dots that track readers


def read_markup(html: str, base: str | None = None) -> Body:
    """Links are resolved against `base`. Images are left as the markup refers to them."""
    html = UNSEEN.sub("", html)
    collector = _Collector(base)
    position = 0
    for tag in TAG.finditer(html):
        collector.words.append(html[position : tag.start()])
        position = tag.end()
        collector.meet(tag[2].lower().removeprefix("jats:"), bool(tag[1]), tag[3])
    collector.words.append(html[position:])
    collector.end_passage("")
    return Body(tuple(collector.elements), tuple(collector.links.values()))


def plain_text(html: str) -> str:
    return one_line(read_markup(html).text if "<" in html else unescape(html))


def text_as_html(text: str) -> str:
    return escape(text).replace("\n\n", "<p>")


class _Collector:
    def __init__(self, base: str | None) -> None:
        self.elements: list[Element] = []
        self.links: dict[str, Link] = {}
        self.words: list[str] = []
        self._base = base
        self._open_link = ("", 0)  # its address, and where its words start

    def meet(self, name: str, closes: bool, source: str) -> None:
        if name in BLOCKS or (name == "br" and self._follows_break()):
            self.end_passage(name if closes else "")
        elif name in SPACERS:
            self.words.append("\n")
        elif name == "a":
            self._end_link()
            href = "" if closes else unescape(attributes(source).get("href", ""))
            if not href.startswith("#"):
                self._open_link = (web_address(href, self._base), len(self.words))
        elif name == "img":
            self._add_image(attributes(source))

    def end_passage(self, closed: str) -> None:
        text = self._text_from(0)
        if text or self._open_link[1]:
            self._end_link()
        self.words.clear()
        if text and closed == "figcaption" and self.elements and self.elements[-1].image:
            self.elements[-1] = Element(text, self.elements[-1].image)
        elif text:
            self.elements.append(Element(text, is_heading=closed in HEADINGS))

    def _follows_break(self) -> bool:
        return len(self.words) > 1 and self.words[-2] == "\n" and not self.words[-1].strip()

    def _text_from(self, start: int) -> str:
        return one_line(unescape("".join(self.words[start:])))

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
            self.elements.append(Element(one_line(unescape(caption)), unescape(source)))
