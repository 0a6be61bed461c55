from shoal.editor.commands import groups, items
from shoal.editor.selection import library_selection
from shoal.model.library import Library
from small_library import small_store


def test_removed_items_leave_the_selection_and_the_rest_stay():
    store, _ = small_store()
    selection = library_selection(store)
    selection.select(["rye", "mars"])
    store.commit(items.remove(store.library, ["rye"], now=1))
    assert selection.keys == {"mars"}
    store.load(Library())
    assert not selection.keys


def test_a_group_stays_selected_until_it_is_deleted():
    store, _ = small_store()
    selection = library_selection(store)
    selection.select(group="soup")
    store.commit(groups.rename(store.library, "soup", "Broth"))
    assert selection.group == "soup"
    store.commit(groups.delete(store.library, "soup"))
    assert selection.group is None
