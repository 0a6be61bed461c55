"""A board as JSON Canvas 1.0, which Obsidian opens."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import json

from shoal.model.cards import Card
from shoal.model.geometry import Rectangle, bounds
from shoal.model.items import Item
from shoal.model.note_links import note_links
from shoal.model.record import make_id
from shoal.writers.markdown import address, link, plain

FRAME_MARGIN = 20


class CanvasNode(NamedTuple):
    card: Card
    item: Item
    passage: str = ""  # or caption, shown in place of the item's title
    picture: str = ""  # an address


class Frame(NamedTuple):
    name: str
    keys: Sequence[str]


def write_canvas(nodes: Mapping[str, CanvasNode], frames: Iterable[Frame]) -> Iterator[str]:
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
    nodes: Mapping[str, CanvasNode], frames: Iterable[Frame]
) -> Iterator[dict[str, object]]:
    """From the bottom up. A link is a text node, since a link node would load its page unasked."""
    for number, frame in enumerate(frames):
        if box := bounds(nodes[key].card for key in frame.keys):
            ground = box.grown(FRAME_MARGIN)
            yield _placed(f"group {number}", ground, type="group", label=frame.name)
    for key, node in nodes.items():
        colour = {"color": str(node.card.style.colour)} if node.card.style.colour else {}
        yield _placed(key, node.card, type="text", text=_markdown(node), **colour)


def _placed(key: str, box: Rectangle, **fields: str) -> dict[str, object]:
    place = {"x": box.x, "y": box.y, "width": box.width, "height": box.height}
    return {"id": make_id(key), **fields, **{name: round(value) for name, value in place.items()}}


def _markdown(node: CanvasNode) -> str:
    item = node.item
    parts = [
        node.picture and f"![]({address(node.picture)})",
        plain(node.passage),
        link(item.label, item.url),
        *(map(plain, item.text.splitlines()) if item.kind == "note" else ()),
    ]
    return "\n\n".join(filter(None, parts))
