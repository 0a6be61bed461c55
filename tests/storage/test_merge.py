from shoal.editor.commands import groups, items
from shoal.editor.commands.collages import all_collages
from shoal.model.boards import pieces_of
from shoal.model.cards import Card
from shoal.model.collages import FIRST_COLLAGE, Piece
from shoal.model.groups import Filing, Group
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.storage.merge import restore_workspace
from small_library import paths, small_library, small_store


def collage_with(item_id):
    piece = Piece(FIRST_COLLAGE.id, item_id).moved(1, Card(0, 0))
    return {piece.key: piece}


def test_an_empty_library_takes_a_workspace_as_it_is():
    library, incoming = Library(), small_library()
    incoming.pieces = collage_with("rye")
    library.apply(restore_workspace(library, incoming).changes)
    assert library == incoming


def test_a_workspace_overwrites_nothing_and_brings_back_nothing_removed():
    store, _ = small_store()
    library = store.library
    store.commit(groups.rename(library, "sky", "Space"))
    store.commit(items.edit(library, "rye", "My rye", "", ""))
    store.commit(items.remove(library, ["moon"], 0))
    before, incoming = library.copy(), small_library()
    incoming.groups |= {"other": Group("other", "SPACE"), "far": Group("far", "Far", "other")}
    incoming.items["vega"], incoming.filings["vega"] = Item("vega", "Vega"), Filing("far")
    restored = restore_workspace(library, incoming)
    store.commit(restored.changes)
    assert paths(store)["vega"] == ["Space", "Far"]
    assert library.items == before.items | {"vega": incoming.items["vega"]}
    assert library.cards == before.cards
    report = restored.report
    assert (report.added, report.already_there, report.read) == (1, 5, 7)


def test_a_collage_that_differs_comes_in_as_one_copy():
    library, incoming = small_library(), small_library()
    library.pieces = collage_with("rye")
    assert not restore_workspace(library, library.copy()).changes
    incoming.pieces = collage_with("moon")
    for _ in range(2):
        library.apply(restore_workspace(library, incoming).changes)
    shown = {
        collage.name: [piece.item for piece in pieces_of(library, collage.id).values()]
        for collage in all_collages(library)
    }
    assert shown == {"My collage": ["rye"], "My collage (imported)": ["moon"]}
