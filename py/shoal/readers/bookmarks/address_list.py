"""Links in text or Markdown, as people list them: with titles, remarks, headings and indents."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from shoal.readers.addresses import typed_address
from shoal.readers.bookmarks.folders import folder_at
from shoal.readers.bookmarks.list_lines import (
    LineKind,
    ListedLink,
    ListLine,
    as_name,
    is_same_page,
    read_line,
)
from shoal.readers.bookmarks.reference_links import with_inline_links
from shoal.readers.file import File
from shoal.readers.front_matter import FRONT_MATTER
from shoal.readers.limits import check_count
from shoal.readers.reading import NO_ADDRESS, Reading
from shoal.readers.strings import one_line

BLANK = ListLine(LineKind.BLANK)
ENTRIES = (LineKind.TEXT, LineKind.LINKS)
ITALICS = re.compile(r"([*_])[^*_]+\1")
COLUMN_NAME = re.compile(r"(?:urls?|links?|address(?:es)?|websites?)", re.IGNORECASE)
LINKS_PER_PROSE_LINE = 2  # with fewer, it is a document that has some links
FEWEST_UNDER_A_TITLE = 3  # with fewer, a text that has a title is a note
FEWEST_IN_A_NOTE = 8  # the same for one with front matter, hashtags or running text
LONGEST_NAME = 80  # characters in a line of text that names a folder
PARAGRAPH = 300  # characters; a line counts once more as prose for each
PLAIN_HEADING = 7  # the level of a line of text that heads links; an indent adds to it


def is_address_list(file: File) -> bool:
    found = _LinkList(with_inline_links(file.head, file.text))
    kinds = [line.kind for line in found.lines]
    prose = sum(1 + len(line.text) // PARAGRAPH for line in found.prose)
    listed = len(found.links) - kinds.count(LineKind.SENTENCE)
    is_jotted = found.is_headed and 2 * sum(line.is_jotted for line in found.lines) >= listed
    if is_jotted or FRONT_MATTER.match(file.head) or LineKind.HASHTAGS in kinds:
        fewest = FEWEST_IN_A_NOTE
    elif found.has_title and not all(map(_is_only_a_link, found.lines)):
        fewest = FEWEST_UNDER_A_TITLE
    else:
        fewest = 1
    return listed >= max(fewest, LINKS_PER_PROSE_LINE * prose)


def _is_only_a_link(line: ListLine) -> bool:
    is_entry = line.kind is LineKind.LINKS and (line.has_bullet or not line.text)
    return is_entry or line.is_bare_address or line.kind in (LineKind.BLANK, LineKind.HEADING)


def read(file: File) -> Reading:
    check_count(file.text.count("\nhttp"))
    found, reading = _LinkList(with_inline_links(file.text, file.text)), Reading()
    for link in found.links:
        url, folder = typed_address(link.url), folder_at(*link.folder)
        reading.add_bookmark(url, link.title, one_line(link.remark), folder=folder)
    for line in found.prose:
        if not line.links:
            reading.skip(NO_ADDRESS, f"line {line.number}")
    for line in found.lines:
        if line.kind is LineKind.COMMENTED_OUT:
            reading.skip("commented out", f"line {line.number}")
    return reading


@dataclass
class _Heading:
    name: str
    level: int
    holds_only_indented: bool = False
    is_title: bool = False
    links: list[ListedLink] = field(default_factory=list)


class _LinkList:
    """Gives each line of text its part: a title, a remark, a folder, or none."""

    def __init__(self, text: str) -> None:
        self.lines = _single_spaced(list(_lines(text)))
        self.links: list[ListedLink] = []
        self.prose: list[ListLine] = []
        shown = [line for line in self.lines if line.kind is not LineKind.BLANK]
        self.has_title = bool(shown) and shown[0].kind is LineKind.HEADING and shown[0].level == 1
        self._padded = [BLANK, *self.lines, BLANK, BLANK]
        self._titles_follow = self._mostly_titled(-1)
        self._titles_precede = not self._titles_follow and self._mostly_titled(+1)
        self._open: list[_Heading] = []
        self._headings: list[_Heading] = []
        for place, line in enumerate(self.lines, 1):
            self._take(line, place)
        self._file_links()
        self.is_headed = self.has_title or len(self._headings) == 1

    def _mostly_titled(self, step: int) -> bool:
        """Whether most lines of text have one bare address, `step` lines away, to themselves."""
        lines, titles, others = self._padded, 0, 0
        for place, line in enumerate(self.lines, 1):
            if line.kind is LineKind.TEXT and lines[place + step].links:
                beyond = lines[place + 2 * step]
                is_title = lines[place + step].is_bare_address and not beyond.links
                titles, others = titles + is_title, others + (not is_title)
        if step > 0:
            return titles > others
        # Titles follow only if no text stands before the address that opens a block.
        openings = [
            line.is_bare_address
            for place, line in enumerate(self.lines, 1)
            if lines[place - 1].kind not in ENTRIES
            and (line.links or (line.kind is LineKind.TEXT and lines[place + 1].links))
        ]
        return titles > others and 2 * sum(openings) > len(openings)

    def _take(self, line: ListLine, place: int) -> None:
        if line.kind is LineKind.HEADING:
            self._begin(_Heading(line.text, line.level, is_title=line.level == 1))
        elif line.kind is LineKind.TEXT:
            self._close_indents(line)
            self._take_text(line, place)
        elif line.links:
            self._close_indents(line)
            self.links += line.links
            for heading in self._open:
                heading.links += line.links
            if line.kind is LineKind.SENTENCE:
                self.prose.append(line)

    def _take_text(self, line: ListLine, place: int) -> None:
        above, below = self._padded[place - 1], self._padded[place + 1]
        following = self._padded[place + 2] if below.kind is LineKind.BLANK else below
        holds_indented = following.kind in ENTRIES and following.indent > line.indent
        heads_links = bool(following.links) and (following.has_bullet or not line.has_bullet)
        if self._titles_follow and above.is_bare_address:
            above.links[0].title = as_name(line.text)
        elif self._titles_precede and below.is_bare_address and len(line.text) <= PARAGRAPH:
            below.links[0].title = as_name(line.text)
            line.is_jotted = line.text.endswith(".")
        elif above.links and not holds_indented and _is_remark(line, above, below):
            above.links[-1].remark = f"{above.links[-1].remark} {as_name(line.text)}".strip()
        elif _is_name(line) and (holds_indented or heads_links or self._heads_titles(place)):
            is_set_off = below.kind is LineKind.BLANK and self._titles_precede
            level = PLAIN_HEADING + line.indent + (not is_set_off)
            self._begin(_Heading(as_name(line.text), level, holds_indented, is_title=True))
        else:
            self.prose.append(line)

    def _heads_titles(self, place: int) -> bool:
        """Whether a title on a line of its own comes next."""
        after = [line for line in self._padded[place + 1 : place + 4] if line.kind in ENTRIES]
        return self._titles_precede and len(after) > 1 and after[1].is_bare_address

    def _begin(self, heading: _Heading) -> None:
        self._open = [outer for outer in self._open if outer.level < heading.level] + [heading]
        self._headings.append(heading)

    def _close_indents(self, line: ListLine) -> None:
        level = PLAIN_HEADING + line.indent + 1
        while self._open and self._open[-1].holds_only_indented and self._open[-1].level >= level:
            self._open.pop()

    def _file_links(self) -> None:
        for heading in self._headings:
            # A top heading over all the links is the name of the list.
            if not (heading.is_title and len(heading.links) == len(self.links)):
                for link in heading.links:
                    link.folder += (heading.name,)


def _is_name(line: ListLine) -> bool:
    """A line in italics describes the heading above it."""
    is_sentence = line.text.rstrip("*_").endswith((".", "!", "。"))
    return len(line.text) <= LONGEST_NAME and not (is_sentence or ITALICS.fullmatch(line.text))


def _single_spaced(lines: list[ListLine]) -> list[ListLine]:
    """Without its blank lines, if titles and addresses take turns with one between each."""
    shown = [line for line in lines if line.kind is not LineKind.BLANK]
    entries = [line for line in shown if line.kind in ENTRIES]
    titles, addresses = entries[::2], entries[1::2]
    are_titles = all(line.kind is LineKind.TEXT and _is_name(line) for line in titles)
    take_turns = len(titles) == len(addresses) and all(line.is_bare_address for line in addresses)
    return shown if are_titles and take_turns else lines


def _is_remark(line: ListLine, above: ListLine, below: ListLine) -> bool:
    """Whether a line of text belongs to the link above it."""
    if line.indent != above.indent:
        return line.indent > above.indent
    return not (line.has_bullet or below.links or line.text.endswith(":"))


def _lines(text: str) -> Iterator[ListLine]:
    """With underlined headings as headings, and without front matter and a table's header."""
    front = FRONT_MATTER.match(text)
    first = front[0].count("\n") + 1 if front else 0
    lines = [read_line(line, number) for number, line in enumerate(text.split("\n"), 1)][first:]
    for line, below in zip(lines, [*lines[1:], BLANK], strict=False):
        if line.kind is LineKind.TEXT and below.kind is LineKind.UNDERLINE:
            if "|" not in below.text:
                level = 1 if below.text[0] == "=" else 2
                yield ListLine(LineKind.HEADING, as_name(line.text), level=level)
        elif _repeats_address(line, below):
            yield replace(line, kind=LineKind.TEXT, text=line.links[0].url, links=[])
        elif not (line is lines[0] and COLUMN_NAME.fullmatch(line.text)):
            yield BLANK if line.kind is LineKind.UNDERLINE else line


def _repeats_address(line: ListLine, below: ListLine) -> bool:
    """Whether it is the title of the address below, and is that address without its scheme."""
    if not (line.is_bare_address and below.is_bare_address) or "://" in line.links[0].url:
        return False
    return "://" in below.links[0].url and is_same_page(line.links[0].url, below.links[0].url)
