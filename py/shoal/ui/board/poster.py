"""A board as an SVG poster: real text, and titles that are links."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from shoal.language.wording import safe_link
from shoal.model.cards import Card
from shoal.model.geometry import Box
from shoal.model.items import Item
from shoal.ui.board.card_painter import FOOT_FONT, FOOT_HEIGHT, RADIUS
from shoal.ui.board.lettering import FACES, LINE_SPACING, PADDING, card_colour, card_font, font_size
from shoal.ui.board.surface import lines_of
from shoal.ui.shell.theme import FONT, Theme, mix
from shoal.writers.markup import Markup, tag

MARGIN = 300
FOOT_SIZE = 11.5
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def poster(box: Box, theme: Theme, parts: Iterable[Markup]) -> Iterator[str]:
    box = box.grown(MARGIN)
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": " ".join(f"{n:.0f}" for n in box)}
    root = tag("svg", **frame, font_family=FONT, style=f"background:{theme.paper}")
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{root.removesuffix("</svg>")}\n'
    yield tag("rect", **box._asdict(), fill=theme.paper)
    yield from (NOT_IN_XML.sub("", part) + "\n" for part in parts)
    yield "</svg>\n"


def card_markup(
    card: Card, item: Item, colour: str, theme: Theme, passage: str = "", picture: str = ""
) -> Markup:
    """Mostly without `tag`, which would take seconds over a large Map."""
    own, width = card_colour(card, item), card.width - 2 * PADDING
    size = font_size(card, bool(passage))
    foot = "" if item.kind == "note" else item.label if passage else item.source or item.kind
    words = passage or item.label + ("\n" + item.text if item.kind == "note" else "")
    room = card.height - PADDING - (FOOT_HEIGHT if foot else 0)
    most = max(int(room / (size * LINE_SPACING)), 1)
    lines = [] if picture else lines_of(words, card_font(card, size, 400), width, most)
    left, top, step = card.x + PADDING, card.y + PADDING + 0.9 * size, size * LINE_SPACING
    spans = [
        f'<tspan x="{left}" y="{top + n * step:.2f}">{escape(line)} </tspan>'
        for n, line in enumerate(lines)
    ]
    (last_line,) = lines_of(words if picture else foot, FOOT_FONT, width, 1)
    box = f'x="{card.x}" y="{card.y}" width="{card.width}"'
    fill = mix(own, theme.card, 0.28) if own else theme.card
    stroke = own or mix(colour, theme.card, 0.55)
    family = "" if card.style.face == "sans" else f' font-family="{escape(FACES[card.style.face])}"'
    above_foot = card.height - FOOT_HEIGHT - PADDING
    image = picture and f'<image {box} height="{above_foot}" href="{escape(picture)}"></image>'
    content = (
        f"<title>{escape(item.label)}</title>"
        f'<rect {box} height="{card.height}" rx="{RADIUS}" fill="{fill}" stroke="{stroke}"></rect>'
        f'{image}<text font-size="{size}"{family} fill="{theme.ink}">{"".join(spans)}</text>'
        f'<text x="{left}" y="{card.y + card.height - PADDING}" font-size="{FOOT_SIZE}"'
        f' fill="{theme.legible(colour)}">{escape(last_line)}</text>'
    )
    link = safe_link(item.url)
    return tag("a" if link else "g", Markup(content), href=link)


def name_markup(lines: Iterable[tuple[str, float, float]], size: float, ink: str) -> Markup:
    """Each line comes with its middle."""
    spans = (tag("tspan", line + " ", x=x, y=y + 0.35 * size) for line, x, y in lines)
    return tag("text", *spans, font_size=size, font_weight=700, text_anchor="middle", fill=ink)
