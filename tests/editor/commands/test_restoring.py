from shoal.editor.commands import groups, items
from shoal.editor.commands.restoring import restore_workspace
from shoal.model.collages import FIRST_COLLAGE, Piece
from shoal.model.groups import Filing, Group
from shoal.model.items import Item
from shoal.model.library import Library
from small_library import paths, small_library, small_store


def test_an_empty_library_takes_a_workspace_as_it_is():
    library, incoming = Library(), small_library()
    incoming.pieces["p"] = Piece(FIRST_COLLAGE.id, "rye")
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
