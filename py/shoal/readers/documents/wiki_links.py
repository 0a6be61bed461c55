"""Links between the notes of a vault, as Obsidian, Logseq and Notion's export write them."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import PurePosixPath
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from shoal.readers.file import NOTION_ID

# [[Note]], [[Folder/Note#Section|words to show]], and with ! before it an embedded file.
WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|#\n]*+)(?:#([^\[\]|\n]*+))?(?:\|([^\[\]\n]*+))?\]\](?!\()")
ATTACHMENT = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|bmp|svg|pdf|mp[34]|m4a|wav|webm|mov)$", re.I)


def wiki_links(markdown: MarkdownIt) -> None:
    """A plugin that shows each link as its words, and leaves out embedded attachments."""
    markdown.inline.ruler.before("link", "wiki_link", _read_link)
    markdown.add_render_rule("wiki_link", lambda _, tokens, at, *__: escape(tokens[at].content))


def link_name(target: str) -> str:
    """The same for a note's file and for each way of linking to it."""
    name = PurePosixPath(target.strip()).name.removesuffix(".md")
    return NOTION_ID.sub("", name).casefold()


def linked_names(tokens: list[Token]) -> Iterator[str]:
    for token in (child for block in tokens for child in block.children or ()):
        href = unquote(str(token.attrs.get("href", ""))).partition("#")[0]
        if "note" in token.meta:
            yield link_name(token.meta["note"])
        elif href.endswith(".md") and "://" not in href:
            yield link_name(href)


def as_words(value: str) -> str:
    """For front matter, whose values may be links."""
    return WIKI_LINK.sub(_words, value)


def _read_link(state: StateInline, silent: bool) -> bool:
    if not (link := WIKI_LINK.match(state.src, state.pos, state.posMax)):
        return False
    is_attachment = ATTACHMENT.search(link[2])
    if not silent and not (link[1] and is_attachment):
        token = state.push("wiki_link", "", 0)
        token.content = _words(link)
        token.meta = {} if is_attachment else {"note": link[2]}
    state.pos = link.end()
    return True


def _words(link: re.Match[str]) -> str:
    return link[4] or PurePosixPath(link[2]).name or link[3] or ""
