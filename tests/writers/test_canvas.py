import json
from itertools import combinations
from random import Random

import pytest
from markdown_it import MarkdownIt

from shoal.model.cards import Card, Style
from shoal.model.geometry import Box, encloses, overlap
from shoal.model.items import Item
from shoal.writers.canvas import CanvasNode, write_canvas
from shoal.writers.canvas_layout import Frame, lay_out


def written(*nodes, frames=()):
    written = write_canvas(dict(zip("abc", nodes, strict=False)), frames)
    return json.loads("".join(written))["nodes"]


def rendered(item, **fields):
    return MarkdownIt().render(written(CanvasNode(Card(0, 0), item, **fields))[0]["text"])


def test_groups_come_first_and_enclose_their_cards_in_whole_numbers():
    item = Item("i", "Rye", "https://example.org/rye")
    group, first, second = written(
        CanvasNode(Card(-10, 5), item),
        CanvasNode(Card(300, 200, style=Style(colour=4)), item),
        frames=[Frame("Bread", "ab"), Frame("Empty", "")],
    )
    assert group | {"id": ""} == {
        "id": "",
        "type": "group",
        "label": "Bread",
        "x": -30,
        "y": -15,
        "width": 538,
        "height": 323,
    }
    assert (first["type"], first["x"], "color" in first, second["color"]) == (
        "text",
        -10,
        False,
        "4",
    )
    assert len({group["id"], first["id"], second["id"]}) == 3


def test_a_link_is_markdown_and_its_title_stays_text():
    item = Item("i", "<b>[a](b)</b> *c*", "https://example.org/a_(b)?c=1&copy;")
    assert (
        rendered(item) == '<p><a href="https://example.org/a_(b)?c=1&amp;copy;">'
        "&lt;b&gt;[a](b)&lt;/b&gt; *c*</a></p>\n"
    )


def test_an_unsafe_address_is_no_link():
    assert rendered(Item("i", "Mine", "file:///home/a.txt")) == "<p>Mine (file:///home/a.txt)</p>\n"


def test_pictures_passages_and_notes_are_written_out():
    page = rendered(Item("i", "Page"), passage="A loaf", picture="data:image/png;base64,AAAA")
    assert (
        page
        == '<p><img src="data:image/png;base64,AAAA" alt="" /></p>\n<p>A loaf</p>\n<p>Page</p>\n'
    )
    assert (
        rendered(Item("i", "To do", kind="note", text="# flour"))
        == "<p>To do</p>\n<p># flour</p>\n"
    )


def test_a_link_has_its_description_and_a_note_its_colour():
    link, note = written(
        CanvasNode(Card(0, 0), Item("i", "Rye", text="Dark bread", note="Try it")),
        CanvasNode(Card(0, 0), Item("n", "To do", kind="note")),
    )
    assert (link["text"], note["color"]) == ("Rye\n\nDark bread\n\nTry it", "3")


@pytest.mark.parametrize("seed", range(10))
def test_a_card_lies_in_its_own_frames_and_touches_no_other(seed):
    random = Random(seed)
    cards = {str(n): Box(n % 8 * 200, n // 8 * 100, 188, 88) for n in range(64)}
    homes = {key: random.choice(["", "a", "b", "b1", "b2", "b21", "c"]) for key in cards}

    def frame(name, *inner):
        return Frame(name, [key for key in cards if homes[key] == name], inner)

    tree = [frame("a"), frame("b", frame("b1"), frame("b2", frame("b21"))), frame("c")]
    framed = lay_out(cards, tree)
    assert not any(overlap(a, b) for a, b in combinations(framed.cards.values(), 2))
    for name, box in framed.frames:
        for key, card in framed.cards.items():
            assert encloses(box, card) == overlap(box, card) == homes[key].startswith(name)
        for other, other_box in framed.frames:
            assert overlap(box, other_box) == (name.startswith(other) or other.startswith(name))
