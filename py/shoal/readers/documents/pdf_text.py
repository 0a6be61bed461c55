"""From the lines of a PDF's pages to whole words and paragraphs."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import chain, repeat
from unicodedata import normalize

from shoal.readers.strings import one_line

LIGATURE = re.compile("[\ufb00-\ufb06]")
# TeX's older fonts draw an accent as a character of its own, before its letter.
ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
LOOSE_ACCENT = re.compile(f"([{''.join(ACCENTS)}])([a-zA-Zı])")
# PDFium marks most hyphens at the end of a line, and joins the lines itself.
BROKEN_WORD = re.compile(r"[\ufffe\x02\xad]\n?|-\n(?=[^\W\d_])")
LEADER = re.compile(r"\.(?: ?\.){4,}")  # in a table of contents
CAPTION = re.compile(r"(?:fig(?:ure|ura)?|abb(?:ildung)?|plate|photo|图|図)\.? ?\d+", re.IGNORECASE)
FULL_LINE = 0.8  # of the page's usual length; a shorter line may end a paragraph
LONG_PASSAGE = 700  # characters; after so many, any line that ends a sentence ends the passage
SENTENCE_ENDS = tuple('.!?:”"。')


def mended_pages(texts: list[str]) -> Iterator[list[str]]:
    """The passages of each page."""
    pages = [[*filter(None, map(str.strip, mend_letters(text).splitlines()))] for text in texts]
    margins = Counter(shape for lines in pages for shape in {*map(_shape, lines[:1] + lines[-1:])})
    running = {shape for shape, count in margins.items() if count > max(2, len(pages) // 3)}
    compounds = {word for text in texts for word in text.lower().split() if "-" in word}
    compounds = {word.strip(".,;:()") for word in compounds}
    for lines in pages:
        for edge in (0, -1):
            if len(lines) > 2 and (_shape(lines[edge]) in running or lines[edge].isdecimal()):
                del lines[edge]
        yield [join_words(passage, compounds) for passage in _paragraphs(lines)]


def mend_letters(text: str) -> str:
    text = LIGATURE.sub(lambda found: normalize("NFKC", found[0]), text)
    return LOOSE_ACCENT.sub(
        lambda found: normalize("NFC", found[2].replace("ı", "i") + ACCENTS[found[1]]), text
    )


def join_words(text: str, compounds: Container[str] = ()) -> str:
    """A hyphen stays before a capital, or if the document spells the word so elsewhere."""

    def joint(hyphen: re.Match[str]) -> str:
        before = text[max(0, hyphen.start() - 30) : hyphen.start()].rpartition(" ")[2]
        after = text[hyphen.end() : hyphen.end() + 30].partition(" ")[0].rstrip(".,;:)")
        if not before:
            return "- "
        is_compound = after[:1].isupper() > before.isupper() or before[-1].isdecimal()
        return "-" if is_compound or f"{before}-{after}".lower() in compounds else ""

    return one_line(LEADER.sub(" … ", BROKEN_WORD.sub(joint, text)))


def captions(passages: list[str]) -> Iterator[str]:
    """Those of a page's figures in order, and then blanks."""
    return chain(filter(CAPTION.match, passages), repeat(""))


def _shape(line: str) -> str:
    """A running head is the same on each page but for its number."""
    return re.sub(r"\d+", "0", line)


def _paragraphs(lines: list[str]) -> Iterator[str]:
    usual = sorted(map(len, lines))[len(lines) * 2 // 3] if lines else 0
    passage = ""
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        passage += line + "\n"
        ends_sentence = line.endswith(SENTENCE_ENDS)
        is_short = len(line) < FULL_LINE * usual and not line.endswith("-")
        if (
            not following
            or (ends_sentence and CAPTION.match(following))
            or (is_short and (ends_sentence or not following[0].islower()))
            or (ends_sentence and len(passage) > LONG_PASSAGE)
        ):
            yield passage
            passage = ""
