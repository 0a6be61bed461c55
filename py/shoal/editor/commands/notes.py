"""Writing notes, and rewording the text of a collage's pieces."""

from msgspec.structs import replace

from shoal.boards.contents import MAP
from shoal.editor.commands.cards import put_on_collage
from shoal.model.cards import Card
from shoal.model.collages import Piece
from shoal.model.items import Item
from shoal.model.library import Changes, Library
from shoal.model.record import make_id


def wording_of(piece: Piece, item: Item) -> str | None:
    """The text that the person may edit in place. A card on the Map has it only if it is a note."""
    if item.kind == "note":
        return f"{item.title}\n{item.text}".strip()
    return None if piece.collage == MAP else piece.text or item.label


def add_note(library: Library, board: str, text: str, card: Card, now: float) -> Changes:
    """A note is an item like any other, so one written on a collage gets a card on the Map too."""
    item = Item(make_id("note", text, repr(now)), "", kind="note", date=int(now), added=int(now))
    changes = Changes(items={item.id: _worded(item, text)})
    if board == MAP:
        changes.cards[item.id] = replace(card, latched=True)
    else:
        changes.update(put_on_collage(library, board, {Piece(board, item.id): card}))
    return changes


def reword(library: Library, piece: Piece, text: str) -> Changes:
    """Any other piece is a quotation: changing it leaves its item as it is."""
    item = library.items[piece.item]
    if item.kind == "note":
        return Changes(items={item.id: _worded(item, text)})
    reworded = replace(library.pieces.get(piece.key, piece), text=text, by_person=True)
    return Changes(pieces={piece.key: reworded})


def _worded(note: Item, text: str) -> Item:
    title, _, rest = text.strip().partition("\n")
    return replace(note, title=title.strip(), text=rest)
