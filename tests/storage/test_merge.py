import pytest
from msgspec.structs import replace
from shoal.model.groups import Filing, Group

from shoal.editor.commands import groups, items
from shoal.editor.commands.collages import all_collages
from shoal.model.boards import pieces_of
from shoal.model.cards import Card, Style
from shoal.model.collages import FIRST_COLLAGE, Piece
from shoal.model.expiry import KEEP_DAYS
from shoal.model.feeds import Feed
from shoal.model.folders import BookmarkFolder
from shoal.model.items import Item, Removal
from shoal.model.library import Changes, Library
from shoal.model.privacy import PROXY, WEB_IMAGES
from shoal.model.settings import BANNED_WORDS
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
    marks = {"note": "Mine", "tags": ("a",), "starred": True, "read": True, "has_body": True}
    library, incoming = small_library(), with_rye(title="My rye", edited=True, **marks)
    report = restored_twice(library, incoming)
    assert library == incoming
    assert (report.updated, report.already_there, report.read) == (1, 5, 6)


def test_an_older_backup_takes_nothing_back():
    library = with_rye(title="My rye", note="Mine, and more", starred=True, edited=True)
    assert not restore_workspace(library, with_rye(tags=("removed",), note="Mine")).changes


def test_where_both_copies_were_edited_both_are_kept_and_it_is_reported():
    library = with_rye(title="Here", note="One", tags=("a",), edited=True)
    report = restored_twice(library, with_rye(title="There", note="Two", tags=("b",), edited=True))
    rye = library.items["rye"]
    assert (rye.title, rye.tags) == ("Here", ("a", "b"))
    assert rye.note.split("\n\n") == ["One", "Two", "Title in the backup: There"]
    assert "1 item" in report.remarks[0]


@pytest.mark.parametrize("mark", [{"starred": True}, {"note": "Mine"}])
def test_a_star_or_a_note_that_may_have_been_cleared_comes_back_with_a_remark(mark):
    (remark,) = restored_twice(small_library(), with_rye(**mark)).remarks
    assert remark.startswith("1 item got a star or a note")


def test_a_note_keeps_both_wordings():
    library = with_rye(kind="note", title="Plan", text="bake")
    restored_twice(library, with_rye(kind="note", title="Plan", text="buy"))
    assert library.items["rye"].text == "bake\n\nPlan\nbuy"


def test_corrections_names_latches_and_styles_come_back():
    store, _ = small_store()
    store.commit(groups.rename(store.library, "sky", "Space"))
    store.commit(groups.move_items(store.library, ["rye"], "sky"))
    cards = {"rye": Card(0, 500), "leek": Card(0, 900, latched=True, style=Style(3))}
    store.commit(Changes(cards=cards))
    library = small_library()
    restored_twice(library, store.library)
    assert library == store.library


def test_of_two_corrections_ours_stays_and_it_is_reported():
    library, incoming = small_library(), small_library()
    library.filings["rye"] = ours = Filing("soup", by_person=True)
    incoming.filings["rye"] = Filing("sky", by_person=True)
    assert "elsewhere" in restored_twice(library, incoming).remarks[0]
    assert library.filings["rye"] == ours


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


def test_a_table_with_no_rule_of_its_own_gains_records_and_fields():
    library, incoming = small_library(), small_library()
    library.feeds["a"] = Feed("a", "https://a.example/", "Ours")
    incoming.feeds = {key: Feed(key, "https://a.example/", "Theirs", ("News",)) for key in "ab"}
    restored_twice(library, incoming)
    assert library.feeds == incoming.feeds | {"a": replace(incoming.feeds["a"], title="Ours")}


def test_folders_that_changed_places_since_the_backup_stay_where_they_are():
    library, incoming = small_library(), small_library()
    library.folders = {"a": BookmarkFolder("a"), "b": BookmarkFolder("b", parent="a")}
    incoming.folders = {"a": BookmarkFolder("a", parent="b", order=3), "b": BookmarkFolder("b")}
    assert not restore_workspace(library, incoming).changes


def test_a_backup_neither_brings_back_nor_ends_a_subscription():
    library, incoming = small_library(), small_library()
    library.feeds["kept"], library.removed["ended"] = Feed("kept", "", "Kept"), Removal(0)
    incoming.feeds["ended"], incoming.removed["kept"] = Feed("ended", "", "Ended"), Removal(0)
    assert not restore_workspace(library, incoming).changes
