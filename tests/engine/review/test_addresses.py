import pytest

from shoal.engine.review.duplicates import duplicates
from shoal.engine.review.junk import junk
from shoal.model.folders import MAIN, TOOLBAR, Entry, Folder, root_folder
from shoal.model.items import Item
from shoal.model.library import Library

PLAIN = "https://example.org/a?id=1"


def library_of(*items):
    return Library(items={item.id: item for item in items})


@pytest.mark.parametrize(
    ("other", "title", "safe"),
    [
        ("http://example.org/a?id=1", "A", [True]),
        ("https://WWW.Example.org/a/?id=1", "", [True]),
        ("https://example.org/a?utm_source=x&id=1&fbclid=2", "a", [True]),
        ("http://example.org/a?id=1", "My own words", [False]),
        ("https://example.org/a?id=1#part", "A", []),
        ("https://example.org/a?id=2", "A", []),
        ("https://example.org/A?id=1", "A", []),
        ("https://example.org/a?id=1#/inbox", "A", []),
        ("https://example.org:8080/a?id=1", "A", []),
    ],
)
def test_which_addresses_are_duplicates_and_which_of_those_are_safe(other, title, safe):
    found = duplicates(library_of(Item("b", title, other), Item("a", "A", PLAIN)))
    assert [(p.subject, p.target, p.safe) for p in found] == [("b", "a", each) for each in safe]


def test_two_sections_of_a_page_are_no_duplicates():
    urls = [PLAIN, f"{PLAIN}#zip", f"{PLAIN}#map", "http://example.org/a?id=1#map"]
    found = duplicates(library_of(*(Item(url, "Functions", url) for url in urls)))
    assert [(p.subject, p.target) for p in found] == [(urls[3], urls[2])]


@pytest.mark.parametrize(
    ("url", "fields", "is_junk"),
    [
        ("https://www.google.co.uk/search?client=x&q=rye", {}, True),
        ("https://duckduckgo.com/?q=rye", {}, True),
        ("https://duckduckgo.com/?q=rye", {"parent": "Misc"}, True),
        ("https://duckduckgo.com/?q=rye", {"parent": "Bread"}, False),
        ("https://duckduckgo.com/?q=rye", {"parent": TOOLBAR}, False),
        ("https://www.mozilla.org/en-GB/firefox/central/", {"parent": TOOLBAR}, True),
        ("https://www.mozilla.org/en-GB/about/", {"parent": "Mozilla Firefox"}, True),
        ("https://www.mozilla.org/en-GB/about/", {"parent": "Employers"}, False),
        ("http://localhost:8000/admin", {}, False),
        ("https://duckduckgo.com/?q=%s", {"attributes": (("shortcuturl", "d"),)}, False),
        ("https://duckduckgo.com/?q=rye", {"starred": True}, False),
        ("https://www.google.com/", {}, False),
        ("https://www.mozilla.org/en-GB/about/history/", {}, False),
    ],
)
def test_what_is_junk(url, fields, is_junk):
    item = Item("a", "A", url, starred="starred" in fields)
    entry = Entry("e", "a", **{name: fields[name] for name in fields.keys() - {"starred"}})
    folders = [root_folder(MAIN), root_folder(TOOLBAR)]
    folders += (
        Folder(n, n, by_person=True) for n in ("Misc", "Bread", "Mozilla Firefox", "Employers")
    )
    library = Library({"a": item}, entries={"e": entry}, folders={f.id: f for f in folders})
    assert [p.safe for p in junk(library)] == [False] * is_junk
