import pytest
from msgspec.structs import replace

from bookmark_trees import Person, key, paths_of, url
from filing import put_groups
from shoal.boards.contents import pieces_of
from shoal.editor.commands import groups, items
from shoal.editor.commands.collages import all_collages
from shoal.editor.commands.group_details import write_note
from shoal.editor.commands.grouping import lift_all
from shoal.model.cards import Card, Style
from shoal.model.collages import FIRST_COLLAGE, Piece
from shoal.model.feeds import Feed
from shoal.model.folders import Entry, Folder
from shoal.model.items import Item, Removal
from shoal.model.library import Changes, Library
from shoal.model.settings import BANNED_WORDS, PROXY, WEB_IMAGES
from shoal.storage.merge import restore_workspace
from shoal.tree.draft import drafted
from shoal.tree.duplicates import change_address
from shoal.tree.expiry import KEEP_DAYS
from small_library import paths, present, small_library, small_store

SKY = ["telescope", "galaxy", "nebula", "comet", "planet", "asteroid"]
BAKING = ["sourdough", "baguette", "croissant", "brioche", "focaccia", "bagel"]
TREE = [("Sky", SKY), ("Baking", [*BAKING, "comet"]), ("Someday", [])]


def collage_with(item_id):
    piece = Piece(FIRST_COLLAGE.id, item_id).moved(1, Card(0, 0))
    return {piece.key: piece}


def test_an_empty_library_takes_a_workspace_as_it_is():
    library, incoming = Library(), small_library()
    incoming.pieces = collage_with("rye")
    library.apply(restore_workspace(library, incoming).changes)
    assert present(library) == incoming


def test_a_workspace_overwrites_nothing_and_brings_back_nothing_removed():
    store, _ = small_store()
    library = store.library
    store.commit(groups.rename(library, "sky", "Space"))
    store.commit(items.edit(library, "rye", "My rye", "", ""))
    store.commit(items.remove(library, ["moon"], 0))
    before, incoming = library.copy(), small_library()
    put_groups(incoming, {"up": Folder("up", "Stars", "sky"), "far": Folder("far", "Far", "up")})
    incoming.apply(
        Changes({"vega": Item("vega", "Vega")}, entries={"v": Entry("v", "vega", "far")})
    )
    restored = restore_workspace(library, incoming)
    store.commit(restored.changes)
    assert paths(store)["vega"] == ["Space", "Stars", "Far"]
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


def with_rye(**fields):
    library = small_library()
    library.items["rye"] = replace(library.items["rye"], **fields)
    return library


def restored_twice(library, incoming):
    """The second time must find nothing to do."""
    restored = restore_workspace(library, incoming)
    library.apply(restored.changes)
    assert not restore_workspace(library, incoming).changes
    return restored.report


def test_a_known_item_gains_all_that_the_person_gave_it_in_the_backup():
    marks = {"note": "Mine", "tags": ("a",), "starred": True, "read": True, "body": "rye/body.json"}
    library, incoming = small_library(), with_rye(title="My rye", edited=("title",), **marks)
    report = restored_twice(library, incoming)
    assert present(library) == incoming
    assert (report.updated, report.already_there, report.read) == (1, 5, 6)


def two_devices(*files):
    first = Person(*files)
    (second := Person(clock=first.clock)).restore(first.backup())
    return first, second


def swap(first, second):
    first.restore(second.backup())
    second.restore(first.backup())
    assert first.export() == second.export()
    assert first.library.items == second.library.items


def star(library, word, starred):
    return Changes(items={key(word): replace(library.items[key(word)], starred=starred)})


def test_an_older_backup_brings_back_no_cleared_star_or_note_and_no_deleted_folder():
    person = Person(TREE)
    person.do(star, "comet", True)
    person.do(items.edit, key("comet"), "Halley", "ice", "Seen in March")
    backup = person.backup()
    person.do(star, "comet", False)
    person.do(items.edit, key("comet"), "comet", "", "")
    person.do(groups.delete, person.group("Someday"))
    person.do(groups.merge, person.group("Sky"), person.group("Baking"))
    person.do(items.remove, [key("bagel")], person.clock())
    assert not restore_workspace(person.library, backup).changes


def test_a_later_backup_carries_removals_and_a_restoration_travels_back():
    first, second = two_devices(TREE)
    first.do(items.remove, [key("comet")], first.clock())
    first.do(groups.delete, first.group("Someday"))
    assert "Removed here too" in second.restore(first.backup()).remarks[0]
    assert second.export() == first.export()
    second.do(items.restore, [key("comet")])
    swap(first, second)
    assert first.export() == TREE[:2]


def test_the_later_change_wins_field_by_field_and_two_notes_are_both_kept():
    first, second = two_devices(TREE)
    first.do(items.edit, key("comet"), "Earlier", "a", "One")
    first.do(groups.rename, first.group("Sky"), "Stars")
    second.do(items.edit, key("comet"), "Later", "b", "Two")
    second.do(groups.move_group, second.group("Sky"), second.group("Someday"))
    swap(first, second)
    comet = first.library.items[key("comet")]
    assert (comet.title, set(comet.tags), comet.note) == ("Later", {"a", "b"}, "Two\n\nOne")
    assert paths_of(first.export(), "galaxy") == [("Someday", "Stars")]


def test_a_link_that_was_written_on_after_its_removal_elsewhere_stays():
    first, second = two_devices(TREE)
    first.do(items.remove, [key("galaxy")], first.clock())
    second.do(items.edit, key("galaxy"), "galaxy", "", "Wanted")
    swap(first, second)
    assert paths_of(first.export(), "galaxy") == [("Sky",)]


@pytest.mark.parametrize("is_note_later", [False, True])
def test_a_note_follows_what_the_other_device_merged_its_link_or_folder_into(is_note_later):
    first, second = two_devices(TREE)

    def write():
        second.do(items.edit, key("bagel"), "bagel", "", "Boil first")
        second.do(write_note, second.group("Sky"), "Look up")

    def merge():
        first.do(drafted(change_address), key("bagel"), url("bagels"), first.clock())
        first.do(groups.merge, first.group("Sky"), first.group("Someday"))

    for step in (merge, write) if is_note_later else (write, merge):
        step()
    swap(first, second)
    assert key("bagel") not in second.library.items
    assert second.library.items[key("bagels")].note == "Boil first"
    assert second.library.groups[second.group("Someday")].note == "Look up"


def test_devices_that_first_saw_a_link_with_different_titles_come_to_agree():
    first, second = two_devices(TREE)
    first.drop([*TREE, ("Jazz", ["bebop=Bebop"])])
    second.drop([*TREE, ("Jazz", ["bebop=Bop"])])
    first.restore(second.backup())
    second.restore(first.backup())
    assert first.export() == second.export()


def test_a_link_that_is_back_in_the_browser_is_no_longer_offered_on_the_other_device():
    first, second = two_devices(TREE, [("Sky", SKY[1:]), *TREE[1:]])
    assert second.deleted() == {SKY[0]}
    first.drop([*TREE, ("Jazz", ["bebop"])])
    swap(first, second)
    assert first.deleted() == second.deleted() == set()


def test_a_folder_deleted_on_one_device_and_filled_on_the_other_stays():
    first, second = two_devices(TREE)
    first.do(groups.delete, first.group("Someday"))
    second.do(groups.move_items, [key("bagel")], second.group("Someday"))
    swap(first, second)
    assert paths_of(first.export(), "bagel") == [("Someday",)]


def test_two_folders_put_inside_each_other_make_no_circle():
    first, second = two_devices(TREE)
    first.do(groups.move_group, first.group("Sky"), first.group("Baking"))
    second.do(groups.move_group, second.group("Baking"), second.group("Sky"))
    swap(first, second)
    assert len(paths_of(first.export(), "comet")) == 2


def test_a_correction_outlasts_the_other_devices_later_re_cluster():
    first, second = two_devices([*TREE, "meteor"])
    first.do(groups.move_items, [key("meteor")], first.group("Someday"))
    second.do(lift_all)
    swap(first, second)
    assert paths_of(second.export(), "meteor") == [("Someday",)]


def test_a_sort_on_one_device_arrives_with_its_map_and_the_folders_as_a_version():
    first, second = two_devices(TREE)
    first.do(groups.rename, first.group("Sky"), "Stars")
    first.sort()
    second.restore(first.backup())
    assert (second.export(), second.library.cards) == (first.export(), first.library.cards)
    second.go_back("Sort by topic")
    assert second.export() == [("Stars", SKY), *TREE[1:]]


def test_devices_that_each_began_by_themselves_double_no_link_or_folder():
    first = Person(TREE)
    second = Person([("Sky", SKY[:5]), ("Baking", [*BAKING, "comet", SKY[5]])], clock=first.clock)
    for device in (first, second):
        device.do(groups.create, str(id(device)), "Mine")
    second.do(groups.move_items, [key("bagel")], second.group("Mine"))
    first.restore(second.backup())
    assert [name for name, _ in first.export()] == ["Sky", "Baking", "Someday", "Mine"]
    assert paths_of(first.export(), "bagel") == [("Mine",)]
    second.do(groups.rename, second.group("Mine"), "Ours")
    first.restore(second.backup())
    assert [name for name, _ in first.export()] == ["Sky", "Baking", "Someday", "Ours"]


def test_a_backup_that_was_undone_can_be_dropped_again():
    first, second = two_devices(TREE)
    first.do(items.edit, key("comet"), "Halley", "", "")
    first.do(groups.create, "new", "New")
    for _ in range(2):
        second.restore(first.backup())
        assert second.export() == first.export()
        second.history.undo()
        assert second.export() == TREE


def test_an_edit_that_was_undone_after_a_backup_stays_undone():
    person = Person(TREE)
    person.do(groups.rename, person.group("Sky"), "Stars")
    person.do(items.remove, [key("bagel")], person.clock())
    backup = person.backup()
    person.history.undo()
    person.history.undo()
    person.restore(backup)
    assert person.export() == TREE


def test_a_collage_passes_back_and_forth_without_copies():
    first, second = two_devices(TREE)
    for device, word in ((first, "comet"), (second, "bagel"), (first, "galaxy")):
        device.store.commit(Changes(pieces=collage_with(key(word))))
        swap(first, second)
    assert len(all_collages(first.library)) == 1
    assert len(second.library.pieces) == 3


def test_corrections_names_latches_and_styles_come_back():
    store, _ = small_store()
    store.commit(groups.rename(store.library, "sky", "Space"))
    store.commit(groups.move_items(store.library, ["rye"], "sky"))
    cards = {"rye": Card(0, 500), "leek": Card(0, 900, latched=True, style=Style(3))}
    store.commit(Changes(cards=cards))
    library = small_library()
    restored_twice(library, store.library)
    assert present(library) == present(store.library)


@pytest.mark.parametrize("start", [Library, small_library])
def test_no_file_changes_what_is_fetched_or_through_whom(start):
    library, incoming = start(), small_library()
    incoming.apply(PROXY.change("https://proxy.example/?url="))
    incoming.apply(WEB_IMAGES.change(True))
    assert "proxy" in restored_twice(library, incoming).remarks[0]
    assert (PROXY.get(library), WEB_IMAGES.get(library)) == ("", False)


def test_a_file_cannot_make_entries_expire_and_its_banned_words_are_added():
    library, incoming = small_library(), small_library()
    library.apply(BANNED_WORDS.change(("a",)))
    incoming.apply(BANNED_WORDS.change(("b",)))
    incoming.apply(KEEP_DAYS.change(1))
    restored_twice(library, incoming)
    assert (KEEP_DAYS.get(library), BANNED_WORDS.get(library)) == (0, ("a", "b"))


def test_feeds_gain_records_and_fields():
    library, incoming = small_library(), small_library()
    library.feeds["a"] = Feed("a", "https://a.example/", "Ours")
    incoming.feeds = {key: Feed(key, "https://a.example/", "Theirs", ("News",)) for key in "ab"}
    restored_twice(library, incoming)
    assert library.feeds == incoming.feeds | {"a": replace(incoming.feeds["a"], title="Ours")}


def test_a_backup_neither_brings_back_nor_ends_a_subscription():
    library, incoming = small_library(), small_library()
    library.feeds["kept"], library.removed["ended"] = Feed("kept", "", "Kept"), Removal(0)
    incoming.feeds["ended"], incoming.removed["kept"] = Feed("ended", "", "Ended"), Removal(0)
    assert not restore_workspace(library, incoming).changes
