from shoal.editor.commands import groups, items
from shoal.editor.commands.grouping import lift_all
from shoal.model.cards import Card, Style
from shoal.model.collages import FIRST_COLLAGE, Piece
from shoal.model.geometry import overlap
from shoal.model.library import Changes
from small_library import present, small_store

LATCHED = Card(0, 700, latched=True, style=Style(2))


def test_a_restored_item_keeps_its_correction_its_latch_and_its_place_on_a_collage():
    store, _ = small_store()
    library, piece = store.library, Piece(FIRST_COLLAGE.id, "rye").moved(1, Card(0, 0))
    store.commit(groups.move_items(library, ["rye"], "sky"))
    store.commit(Changes(cards={"rye": LATCHED}, pieces={piece.key: piece}))
    before = library.copy()
    store.commit(items.remove(library, ["rye"], 0))
    store.commit(items.restore(library, ["rye"]))
    assert present(library) == present(before)
    assert "rye" not in {entry.item for entry in lift_all(library).entries.values()}


def test_the_groups_that_a_removal_emptied_come_back_with_their_items():
    store, _ = small_store()
    library, before, food = store.library, store.library.copy(), ["rye", "spelt", "leek"]
    store.commit(items.remove(library, food, 0))
    assert "food" not in library.groups
    store.commit(items.restore(library, food))
    assert present(library) == present(before)


def test_a_restored_card_covers_none_that_has_taken_its_place():
    store, _ = small_store()
    library = store.library
    store.commit(Changes(cards={"rye": LATCHED}))
    store.commit(items.remove(library, ["rye"], 0))
    store.commit(Changes(cards={"mars": Card(0, 700)}))
    store.commit(items.restore(library, ["rye"]))
    assert library.cards["rye"].latched
    assert not overlap(library.cards["rye"], library.cards["mars"])
