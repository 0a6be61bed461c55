"""The passages and pictures of a document that are worth a card."""

import re

from shoal.language.wording import shorten
from shoal.model.items import Body, Element

PASSAGES, PICTURES = 5, 4  # of one document, so that no long page takes a collage over
SHORTEST, LONGEST = 50, 240  # characters: less is a label or a menu, more does not fit a card
_SENTENCE_END = re.compile(r"[.!?](?=\s)|[。！？]")


def choose_elements(body: Body) -> dict[int, Element]:
    """By their numbers in the body. The passages are spread over its length."""
    pictures = [n for n, element in enumerate(body.elements) if element.image][:PICTURES]
    passages = [
        n
        for n, element in enumerate(body.elements)
        if len(element.text) >= SHORTEST and not element.image and not element.is_heading
    ]
    spread = passages[:: max(len(passages) // PASSAGES, 1)][:PASSAGES]
    return {
        n: Element(_opening(body.elements[n].text), body.elements[n].image)
        for n in sorted(pictures + spread)
    }


def _opening(text: str) -> str:
    """As many whole sentences as fit, or else as many words."""
    if len(text) <= LONGEST:
        return text
    ends = [end.end() for end in _SENTENCE_END.finditer(text, SHORTEST, LONGEST)]
    return text[: ends[-1]] if ends else shorten(text, LONGEST)
