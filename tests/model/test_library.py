import pytest

from shoal.language.wording import safe_link
from shoal.model.items import Item
from shoal.model.library import TABLES, Changes, Library
from shoal.tree.groups import Tree
from small_library import small_library


def test_changes_name_the_same_tables_as_a_library():
    assert Changes.__struct_fields__ == TABLES


def test_applying_changes_returns_their_undoing():
    library = small_library()
    undo = library.apply(Changes(items={"rye": None, "oat": Item("oat", "Oat"), "never": None}))
    assert "rye" not in library.items
    assert "oat" in library.items
    library.apply(undo)
    assert library == small_library()


def test_the_changes_between_two_libraries_turn_one_into_the_other():
    earlier, later = small_library(), Library(items={"rye": Item("rye", "Renamed")})
    earlier.apply(later.changes_from(earlier))
    assert earlier == later


def test_a_group_holds_its_subgroups_items_and_unsorted_holds_only_its_own():
    tree = Tree(small_library())
    assert sorted(tree.members("food")) == ["leek", "rye", "spelt"]
    assert tree.members("") == ["x"]
    assert tree.names("bread") == ["Food", "Bread"]


@pytest.mark.parametrize(
    "url",
    ["javascript:alert(1)", " javascript:x", "data:text/html,x", "file:///etc", "//a.b", None],
)
def test_only_web_addresses_become_links(url):
    assert safe_link(url) is None
    assert safe_link("HTTPS://example.org") == "HTTPS://example.org"
