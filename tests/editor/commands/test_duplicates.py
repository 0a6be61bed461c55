import pytest

from shoal.editor.commands.duplicates import likely_duplicates, merge_duplicates
from shoal.model.items import Folder, Item
from shoal.model.library import Library

PLAIN = "https://example.org/a?id=1"


def library_of(*items):
    return Library(items={item.id: item for item in items})


@pytest.mark.parametrize(
    ("other", "is_alike"),
    [
        ("http://example.org/a?id=1", True),
        ("https://WWW.Example.org/a/?id=1", True),
        ("https://example.org/a?utm_source=x&id=1&fbclid=2#top", True),
        ("https://example.org/a?id=2", False),
        ("https://example.org/A?id=1", False),
        ("https://example.org/a?id=1#/inbox", False),
        ("https://example.org:8080/a?id=1", False),
    ],
)
def test_which_addresses_are_proposed(other, is_alike):
    sets = likely_duplicates(library_of(Item("b", "", other), Item("a", "", PLAIN)))
    assert [[item.url for item in items] for items in sets] == [[PLAIN, other]] * is_alike


def test_the_kept_bookmark_gains_what_the_others_had():
    old = Item("b", "B", "http://x", date=5, tags=("t",), folders=(Folder(("F",)),), note="Mine")
    library = library_of(Item("a", "A", "https://x", date=9, tags=("s",)), old)
    library.apply(merge_duplicates(library, [["a", "b"]], now=1))
    (kept,) = library.items.values()
    assert (kept.url, kept.date, kept.tags, kept.note) == ("https://x", 5, ("s", "t"), "Mine")
    assert kept.folders == old.folders
    assert library.removed["b"].item == old
