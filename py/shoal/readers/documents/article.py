"""Finding a page's article among its navigation."""

import re
from collections import Counter
from collections.abc import Callable

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

FURNITURE_TAGS = frozenset(
    ["nav", "aside", "footer", "form", "button", "select", "iframe", "dialog", "menu", "noscript"]
)
FURNITURE_ROLES = frozenset(["navigation", "banner", "complementary", "contentinfo", "dialog"])
FURNITURE_NAMES = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|menu|sidebar|footer|masthead|breadcrumbs?|comments?|share"
    r"|sharing|social|related|promo|ads?|advert\w*|cookies?|newsletter|popup|modal|pagination"
    r"|skip|hidden|sr-only|editsection|toc)(?![a-z])"
)
COMMENTS = re.compile(r"(?<![a-z-])comments?(?:-list|-area|list)?(?![a-z-])")
CONTAINERS = re.compile("html|body|main|article|section|div|form|table|tbody|tr|td|center|font")
SHORTEST_PROSE = 40  # characters in a run of text; labels and menu entries are shorter
ARTICLE_SHARE = 0.7  # the article is the innermost element with this much of the prose
FURNITURE_SHARE = 0.5  # with more of the prose, an element is a wrapper whatever its name


def find_article(page: BeautifulSoup) -> Tag:
    """Removes the furniture from the page."""
    _remove(page, _is_comments)
    whole = _prose(page)
    most = FURNITURE_SHARE * whole[id(page)]
    _remove(page, lambda tag: whole[id(tag)] <= most and _is_furniture(tag))
    prose = _prose(page)
    article: Tag = page
    while True:
        largest = max(_children(article), key=lambda child: prose[id(child)], default=None)
        if largest is None or prose[id(largest)] <= ARTICLE_SHARE * prose[id(page)]:
            return article
        if not CONTAINERS.fullmatch(largest.name) or article.name == "article":
            return article
        article = largest


def _remove(page: Tag, is_unwanted: Callable[[Tag], bool]) -> None:
    pending = [page]
    while pending:
        for child in _children(pending.pop()):
            if child.name not in ("html", "body", "main") and is_unwanted(child):
                child.extract()
            else:
                pending.append(child)


def _children(tag: Tag) -> list[Tag]:
    return [child for child in tag.contents if isinstance(child, Tag)]


def _prose(page: Tag) -> Counter[int]:
    """For each element, by identity, the length of the prose inside it that is not a link."""
    prose: Counter[int] = Counter()
    for node in reversed(list(page.descendants)):
        if type(node) is NavigableString:
            length = len(node.strip())
            prose[id(node.parent)] += length if length >= SHORTEST_PROSE else 0
        elif isinstance(node, Tag) and not (node.name == "a" and node.has_attr("href")):
            prose[id(node.parent)] += prose[id(node)]
    return prose


def _names(tag: Tag) -> str:
    return f"{tag.get('id', '')} {tag.get('class', '')}".lower()


def _is_furniture(tag: Tag) -> bool:
    return (
        tag.name in FURNITURE_TAGS
        or tag.get("role") in FURNITURE_ROLES
        or tag.has_attr("hidden")
        or "display:none" in str(tag.get("style", "")).replace(" ", "")
        or bool(FURNITURE_NAMES.search(_names(tag)))
    )


def _is_comments(tag: Tag) -> bool:
    """They can outweigh the article that they follow."""
    return bool(COMMENTS.search(_names(tag))) and tag.name != "article" and not tag.find("h1")
