"""Markdown, with its front matter and its links to other notes."""

import re
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec.structs import replace

from shoal.readers.addresses import web_address
from shoal.readers.dates import from_calendar
from shoal.readers.documents.document import add_document, document
from shoal.readers.documents.properties import split_properties
from shoal.readers.documents.wiki_links import as_words, link_name, linked_names, wiki_links
from shoal.readers.file import NOTION_ID, File
from shoal.readers.limits import MAX_DOCUMENT_CHARACTERS
from shoal.readers.markup import read_markup
from shoal.readers.reading import Reading
from shoal.readers.secrets import check_markup
from shoal.readers.strings import distinct

MARKDOWN = MarkdownIt().enable("table").use(wiki_links)
HASHTAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
SECTION_NAME = re.compile(r"summary|overview|intro(?:duction)?|notes?|abstract|tasks|to-?do", re.I)
NO_NAME = re.compile(r"(?:readme|_?index|untitled|note|document|file)?[\d _-]*", re.IGNORECASE)


def read(file: File) -> Reading:
    reading = Reading()
    is_notions = bool(NOTION_ID.search(PurePosixPath(file.name).stem))
    text = file.text[: 2 * MAX_DOCUMENT_CHARACTERS]
    properties, text = split_properties(text, is_notions, reading.warnings)

    def listed(*names: str) -> list[str]:
        return [as_words(value) for name in names for value in properties.get(name, ())]

    tokens = MARKDOWN.parse(text)
    html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    check_markup(html)
    body = read_markup(html, file.url)
    heading = next((element.text for element in body.elements[:2] if element.is_heading), "")
    stated = next(iter(listed("title")), "")
    is_named = file.suffix and not file.url  # pasted text has no name to go by
    title = stated or (_leading_heading(html, file.stem) if is_named else heading)
    tags = [tag for value in listed("tags", "tag", "keywords") for tag in _split_tags(value)]
    dates = map(from_calendar, listed("date", "created", "date created", "published"))
    addresses = map(web_address, listed("url", "source", "link"))
    item = replace(
        document(file, "text", title, (stated or heading) + body.text or file.stem),
        url=file.url or next(filter(None, addresses), None),
        date=next(filter(None, dates), None),
        tags=distinct([*tags, *_hashtags(tokens)]),
        authors=distinct(listed("author", "authors")),
        link_names=distinct(map(link_name, [file.name, *listed("aliases", "alias")])),
        links_to=distinct(linked_names(tokens)),
    )
    add_document(reading, item, body)
    return reading


def _leading_heading(html: str, file_stem: str) -> str:
    """A top heading with no text before it, unless it only heads the first section."""
    before, opening, after = html.partition("<h1")
    if not opening or any(not element.image for element in read_markup(before).elements):
        return ""
    inside, _, rest = after.partition("</h1>")
    heading, rest = read_markup(opening + inside).text, rest.lstrip()
    is_one_of_several = "<h1" in rest and not rest.startswith("<h1")
    is_section = is_one_of_several or SECTION_NAME.fullmatch(heading)
    return "" if is_section and not NO_NAME.fullmatch(file_stem) else heading


def _split_tags(value: str) -> list[str]:
    return [tag.lstrip(" #") for tag in re.split(r"[,\[\]]|\s#", value)]


def _hashtags(tokens: list[Token]) -> list[str]:
    """From lines that hold nothing else. Within a sentence, # means many things."""
    lines = (line for block in tokens if block.children for line in block.content.split("\n"))
    tag_lines = (line for line in lines if not HASHTAG.sub("", line).strip())
    return [tag for line in tag_lines for tag in HASHTAG.findall(line)]
