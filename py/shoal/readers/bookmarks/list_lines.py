"""What one line of a list of links says."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from shoal.readers.addresses import page_key, typed_address
from shoal.readers.strings import decode_entities

_START = r"(?:(?:https?|ftp|file)://|(?<![\w./@-])www\.)"
# A bar parts an address from its title, except in a query, which may list values with bars.
ADDRESS = re.compile(rf'{_START}[^\s<>"“”|?，。、「」]++(?:\?[^\s<>"“”，。]*+)?', re.IGNORECASE)
BARE_DOMAIN = re.compile(r"(?:[a-z0-9-]++\.)+(?:com|org|net|edu|gov|io|[a-z]{2}(?=/))(?:/\S*)?")
LINK_TEXT = r"(?:[^\[\]\\]|\\.|\[[^\[\]]*+\](?:\([^()]*+\))?)*+"
_TARGET = r"<[^<>]*+>|(?:[^\s()]|\([^\s()]*+\))*+"
MARKED_LINK = re.compile(
    rf'(?P<image>!)?(?<!\\)\[(?P<title>{LINK_TEXT})\]\( ?(?P<url>{_TARGET})(?: "[^"]*+")? ?\)'
    r"|\[\[(?P<org_url>\w+://[^\[\]]++)\](?:\[(?P<org_title>[^\[\]]*+)\])?\]"
)
BULLET = re.compile(r"(?:(?:[-*+•◦▪–>]|\d{1,5}[.)])\s+)++(?:\[[ xX]\]\s+)?|\[\d+\]:?\s+")
HEADING = re.compile(r"(#{1,6}|={2,6})\s+(.*)")
UNDERLINE = re.compile(r"[-=*_|:\s]{3,}")
BOLD_OR_BRACKETED = re.compile(r"\*\*([^*]+)\*\*:?|\[([^\[\]]+)\]")
HASHTAGS = re.compile(r"(?:#[^\s#]+\s*)++")
COMMENT = re.compile(r"#|//|;|<!--")
SEPARATORS = " \t-–—|:：,;=→·•"
REMARK = re.compile(r"(?:^|\s)(?:#|//|<--?|←)\s")
ENDS_IN_SEPARATOR = re.compile(r"(?:\s[-–—|→]|[-=]>|[:：,;\t(<])\s*$")
# Words that lead up to an address in a sentence, and that no title ends with.
LEADS_UP = re.compile(
    r"\b(?:at|see|on|in|from|via|to|is|are|and|or|here|under|unter|auf|bei|siehe|hier|sur|voir|ici"
    r"|à|en|aquí|em|su):?\s*$"
)
ENDS_IN_ABBREVIATION = re.compile(r"_[A-Z][\w.]{0,3}\.$")  # as in a wiki's "Acme_Inc."
FEWEST_JOTTED_WORDS = 3
LONGEST_TITLE = 1000


class LineKind(Enum):
    BLANK = auto()
    HEADING = auto()
    UNDERLINE = auto()
    LINKS = auto()
    TEXT = auto()
    SENTENCE = auto()  # prose that holds an address
    HASHTAGS = auto()
    COMMENTED_OUT = auto()
    IGNORED = auto()  # comments, badges, and links within the document


@dataclass
class ListedLink:
    url: str
    title: str = ""
    remark: str = ""
    folder: tuple[str, ...] = ()


@dataclass
class ListLine:
    kind: LineKind
    text: str = ""
    links: list[ListedLink] = field(default_factory=list)
    level: int = 0  # of a heading
    indent: int = 0
    has_bullet: bool = False
    is_jotted: bool = False  # its words might be a title, but read like a line of a note
    number: int = 0

    @property
    def is_bare_address(self) -> bool:
        return self.kind is LineKind.LINKS and len(self.links) == 1 and not self.links[0].title


def read_line(source: str, number: int) -> ListLine:
    text = source.strip()
    bullet = BULLET.match(text)
    line = _classified(text[bullet.end() :], True) if bullet else _classified(text, False)
    line.number, line.has_bullet = number, bool(bullet)
    line.indent = len(source[: len(source) - len(source.lstrip())].expandtabs(4))
    return line


def _classified(text: str, has_bullet: bool) -> ListLine:
    if not text:
        return ListLine(LineKind.BLANK)
    if UNDERLINE.fullmatch(text):
        return ListLine(LineKind.UNDERLINE, text)
    heading = HEADING.match(text)
    marked = [link for link in MARKED_LINK.finditer(text) if _address_of(link)]
    if marked:
        return _with_marked_links(text, marked, has_bullet or bool(heading))
    if heading and not ADDRESS.search(_plain(heading[2])):
        return ListLine(LineKind.HEADING, _plain(heading[2]).strip(" #="), level=len(heading[1]))
    if HASHTAGS.fullmatch(text) and "://" not in text:
        return ListLine(LineKind.HASHTAGS)
    if comment := COMMENT.match(text):
        if not (address := ADDRESS.search(text)):
            return ListLine(LineKind.IGNORED)
        if not text[comment.end() : address.start()].strip("# "):
            return ListLine(LineKind.COMMENTED_OUT)
        text = heading[2] if heading else text
    if MARKED_LINK.fullmatch(text) or not (words := _plain(text)):
        return ListLine(LineKind.IGNORED)
    if ADDRESS.search(words):
        return _with_addresses(text, has_bullet)
    if BARE_DOMAIN.fullmatch(text):
        return ListLine(LineKind.LINKS, links=[ListedLink(text)])
    return ListLine(LineKind.TEXT, text)


def _address_of(link: re.Match[str]) -> str:
    """Empty for an image, a badge, and a link that is not to the web."""
    url = (link["org_url"] or link["url"]).strip("<>")
    is_picture = link["image"] or (link["title"] and not _plain(link["title"]))
    return decode_entities(url) if re.match(_START, url, re.I) and not is_picture else ""


def _with_marked_links(text: str, marked: list[re.Match[str]], is_entry: bool) -> ListLine:
    """The first is the bookmark and any others are part of its remark, unless they stand alone."""
    links = [ListedLink(_address_of(m), _plain(m["title"] or m["org_title"] or "")) for m in marked]
    if not re.search(r"\w", MARKED_LINK.sub("", text)):
        return ListLine(LineKind.LINKS, links=links)
    before, after = _plain(text[: marked[0].start()].lstrip("#")), _plain(text[marked[0].end() :])
    runs_on = (before[-1:].isalnum() and " " in before) or after[:1].islower()
    links[0].remark = " ".join(filter(None, map(trimmed, (before, after))))
    return ListLine(
        LineKind.SENTENCE if runs_on and not is_entry else LineKind.LINKS, text, links[:1]
    )


def _with_addresses(text: str, has_bullet: bool) -> ListLine:
    found = list(ADDRESS.finditer(text))
    if len(found) > 1 and not re.search(r"\w|\s\|\s", ADDRESS.sub("", text)):
        urls = [one[0].rstrip(",;") for one in found]
        if len(urls) > 2 or not is_same_page(*urls):
            return ListLine(LineKind.LINKS, links=list(map(ListedLink, urls)))
    # A title may hold addresses itself. The bookmark's is first, or else after a separator.
    found = [one for one in found if "://" in one[0]] or found
    set_apart = (one for one in reversed(found) if ENDS_IN_SEPARATOR.search(_before(one)))
    is_first = not re.search(r"\w", text[: found[0].start()])
    chosen = found[0] if is_first else next(set_apart, found[-1])
    url = chosen[0].rstrip(",;") if is_first else _without_punctuation(chosen[0])
    before, after = text[: chosen.start()], text[chosen.start() + len(url) :].lstrip('>"”')
    if is_first:
        title, remark, *_ = [*REMARK.split(after, 1), ""] if "|" not in after[:3] else (after, "")
        title, remark = (title, remark) if trimmed(title) else (remark, "")
    else:
        title, remark = (
            before.rstrip('(<"“'),
            REMARK.sub(" ", after.lstrip(").")),
        )
    link = ListedLink(url, trimmed(title), trimmed(remark))
    is_loose = not (is_first or ENDS_IN_SEPARATOR.search(_before(chosen)))
    runs_on = is_loose and not has_bullet and re.match(r"[.,]|\s+[a-z]", after)
    is_sentence = runs_on or LEADS_UP.search(_before(chosen)) or len(link.title) > LONGEST_TITLE
    kind = LineKind.SENTENCE if is_sentence else LineKind.LINKS
    is_jotted = is_loose and not has_bullet and len(before.split()) >= FEWEST_JOTTED_WORDS
    return ListLine(kind, text, [link], is_jotted=is_jotted)


def is_same_page(address: str, other: str) -> bool:
    """A page with no title is often listed with its address for one."""
    return page_key(typed_address(address)) == page_key(typed_address(other))


def _before(address: re.Match[str]) -> str:
    return address.string[max(0, address.start() - 20) : address.start()]


def _without_punctuation(url: str) -> str:
    """That of the sentence around it. A bracket that the address itself opens is part of it."""
    url = url if ENDS_IN_ABBREVIATION.search(url) else url.rstrip(".,;:!")
    return url[:-1] if url.endswith(")") and url.count(")") > url.count("(") else url


def trimmed(text: str) -> str:
    """Without the marks that part it from an address."""
    return re.sub(r"^(?:[-–—|:：,;=→·•>]++(?:\s+|$))*+\|*+", "", text.strip()).rstrip(SEPARATORS)


def as_name(text: str) -> str:
    """A line of text as a title or as a folder's name."""
    wrapped = BOLD_OR_BRACKETED.fullmatch(text)
    return trimmed(_plain((wrapped[1] or wrapped[2]) if wrapped else text))


def _plain(markdown: str) -> str:
    def words(link: re.Match[str]) -> str:
        return "" if link["image"] else link["title"] or link["org_title"] or ""

    text = MARKED_LINK.sub(words, MARKED_LINK.sub(words, markdown))  # a badge is two deep
    text = re.sub(r"\\([!-/:-@\[-`{-~])|\*\*|`", lambda mark: mark[1] or "", text)
    return decode_entities(text).strip()
