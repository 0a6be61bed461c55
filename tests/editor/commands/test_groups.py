import pytest
from msgspec.structs import replace

from shoal.editor.commands import groups
from shoal.editor.commands.grouping import ban_words, lift_all
from shoal.model.errors import RefusalError
from small_library import paths, small_library, small_store


@pytest.mark.parametrize("name", ["food", "  ", "unsorted"])
def test_a_name_must_be_new_among_its_siblings(name):
    with pytest.raises(RefusalError):
        groups.rename(small_library(), "sky", name)


def test_merging_joins_subgroups_of_one_name():
    store, _ = small_store()
    library = store.library
    store.commit(groups.create(library, "twin", "bread", "sky"))
    store.commit(groups.move_items(library, ["moon"], "twin"))
    store.commit(groups.merge(library, "sky", "food"))
    assert paths(store)["moon"] == ["Food", "Bread"]
    assert paths(store)["mars"] == ["Food"]


@pytest.mark.parametrize("command", [groups.merge, groups.move_group])
def test_a_group_cannot_go_inside_itself(command):
    with pytest.raises(RefusalError, match="inside itself"):
        command(small_library(), "food", "bread")


def test_deleting_a_group_keeps_its_items():
    store, _ = small_store()
    store.commit(groups.delete(store.library, "bread"))
    assert paths(store)["rye"] == ["Food"]
    store.commit(groups.delete(store.library, "food"))
    assert paths(store)["rye"] == paths(store)["leek"] == []


def test_a_latched_card_stays_when_its_item_changes_group():
    library = small_library()
    library.cards["rye"] = replace(library.cards["rye"], latched=True)
    assert groups.move_items(library, ["rye", "leek", "mars"], "sky").cards == {"leek": None}


def test_reclustering_keeps_what_the_person_named_or_moved():
    library = small_library()
    library.apply(groups.rename(library, "sky", "Space"))
    library.apply(groups.move_items(library, ["x"], "soup"))
    library.apply(lift_all(library))
    assert library.filings.keys() == {"mars", "moon", "x"}
    assert library.groups.keys() == {"sky", "food", "soup"}
    assert not library.cards


def test_a_banned_word_clears_only_the_names_that_shoal_chose():
    library = small_library()
    library.apply(groups.rename(library, "sky", "Soup of stars"))
    changes = ban_words(library, ["Soups", "read"])
    assert {key: group.name for key, group in changes.folders.items()} == {"soup": ""}


def test_a_banned_word_leaves_the_names_that_only_start_like_it():
    assert not ban_words(small_library(), ["s", "sou", "brea"]).folders
