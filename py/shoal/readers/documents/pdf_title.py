"""A PDF's title, when its metadata gives a file name or a program's default."""

import re
from contextlib import closing
from itertools import dropwhile, takewhile

import pypdfium2 as pdfium

from shoal.readers.documents.pdf_text import join_words, mend_letters

JUNK = re.compile(
    r"""^microsoft\ (?:word|powerpoint|excel)\ - | ^[a-z]:\\ | ^(?:doi|pii|https?|arxiv):
      | \.(?:docx?|pdf|tex|dvi|e?ps|indd|qx[dp]|pptx?|xlsx?|od[tp]|rtf|txt|html?|fm|pages|jpe?g)$
      | ^\(?(?:untitled(?:\ document)?|unknown|unbenannt|sans\ titre|no\ title|anonymous)[\W\d]*$
      | ^(?:title|document|dokument|slide|layout|print|paper|main|draft|scan|none)[\W\d]*$
      | ^[\W\d]*(?:(?:table\ of\ )?contents|abstract|introduction|preface)$
      | ^(?:powerpoint.)?pr[eéä]sentation[\W\d]*(?:powerpoint)?$
      | ^\S*[\d_]\S*$ | ^[\W\d]*$""",
    re.IGNORECASE | re.VERBOSE,
)
FOOTNOTE_MARKS = re.compile(r"(?<=\w\w)[∗*†‡⋆]+(?=\s|$)")  # but not the star of A*
LINES_SEARCHED = 25  # the title is near the start of the first page
SAME_SIZE = 0.95
MOST_TITLE_LINES = 4  # more lines of the largest size are ordinary text
LONGEST_PLAIN_TITLE = 70  # for a first line that is no larger than the rest


def is_junk(title: str) -> bool:
    return bool(JUNK.search(title.strip()))


def largest_line(pdf: pdfium.PdfDocument) -> str:
    """The lines in the largest type near the top of the first page."""
    with closing(pdf[0]) as page, closing(page.get_textpage()) as text:
        found = list(re.finditer(r"\S[^\r\n]*", text.get_text_range()))[:LINES_SEARCHED]
        lines = [
            (line[0], _type_size(text, line.start() + len(line[0].split()[0]) - 1))
            for line in found
            if sum(map(str.isalpha, line[0])) > 2 and not line[0].startswith("arXiv:")
        ]
    if not lines:
        return ""
    least = SAME_SIZE * max(size for _, size in lines)
    from_title = dropwhile(lambda line: line[1] < least, lines)
    title = [words for words, _ in takewhile(lambda line: line[1] >= least, from_title)]
    if len(title) > MOST_TITLE_LINES or len(title) == len(lines):
        title = title[:1] if len(title[0]) <= LONGEST_PLAIN_TITLE else []
    return join_words(mend_letters(FOOTNOTE_MARKS.sub("", "\n".join(title))))


def _type_size(text: pdfium.PdfTextPage, position: int) -> float:
    """Some programs set all type at size 1 and scale it."""
    index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(text, position)
    matrix = pdfium.raw.FS_MATRIX()
    pdfium.raw.FPDFText_GetMatrix(text, index, matrix)
    return float(abs(pdfium.raw.FPDFText_GetFontSize(text, index) * matrix.d))
