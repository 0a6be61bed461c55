"""A board as JSON Canvas 1.0, which Obsidian opens."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import json

from shoal.language.wording import shorten
from shoal.model.cards import COLOURS, Card
from shoal.model.geometry import Box, Rectangle
from shoal.model.items import Item, note_links
from shoal.model.record import make_id
from shoal.writers.canvas_layout import Frame, lay_out
from shoal.writers.markdown import address, link, plain

NOTE_COLOUR = COLOURS.index("Yellow")
MOST_TEXT = 1000  # characters of a description


class CanvasNode(NamedTuple):
    card: Card
    item: Item
    passage: str = ""  # or caption, shown in place of the item's description
    picture: str = ""  # an address


def write_canvas(nodes: Mapping[str, CanvasNode], frames: Sequence[Frame]) -> Iterator[str]:
    yield f'{{"edges": {json.encode(_edges(nodes)).decode()}, "nodes": ['
    for number, node in enumerate(_stacked(nodes, frames)):
        yield (",\n" if number else "\n") + json.encode(node).decode()
    yield "\n]}\n"


def _edges(nodes: Mapping[str, CanvasNode]) -> list[dict[str, str]]:
    """An arrow for each link from one note to another."""
    keys = [key for key, node in nodes.items() if not (node.passage or node.picture)]
    pairs = ((keys[a], keys[b]) for a, b in note_links([nodes[key].item for key in keys]))
    return [{"id": make_id(a, b), "fromNode": make_id(a), "toNode": make_id(b)} for a, b in pairs]


def _stacked(
    nodes: Mapping[str, CanvasNode], frames: Sequence[Frame]
) -> Iterator[dict[str, object]]:
    """From the bottom up. A link is a text node, since a link node would load its page unasked."""
    boxes = {key: Box(n.card.x, n.card.y, n.card.width, n.card.height) for key, n in nodes.items()}
    framed = lay_out(boxes, frames)
    for number, (name, box) in enumerate(framed.frames):
        yield _placed(f"group {number}", box, type="group", label=name)
    for key, node in nodes.items():
        own = node.card.style.colour or NOTE_COLOUR * (node.item.kind == "note")
        colour = {"color": str(own)} if own else {}
        yield _placed(key, framed.cards[key], type="text", text=_markdown(node), **colour)


def _placed(key: str, box: Rectangle, **fields: str) -> dict[str, object]:
    place = {"x": box.x, "y": box.y, "width": box.width, "height": box.height}
    return {"id": make_id(key), **fields, **{name: round(value) for name, value in place.items()}}


def _markdown(node: CanvasNode) -> str:
    item = node.item
    text = item.text if item.kind == "note" else shorten(item.text, MOST_TEXT)
    parts = [
        node.picture and f"![]({address(node.picture)})",
        plain(node.passage),
        link(item.label, item.url),
        *(() if node.passage else map(plain, [*text.splitlines(), item.note])),
    ]
    return "\n\n".join(filter(None, parts))
