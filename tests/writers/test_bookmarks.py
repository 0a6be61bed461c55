from msgspec.structs import replace

from shoal.model.folders import TOOLBAR, Place
from shoal.model.groups import Group
from shoal.model.items import Extra, Item
from shoal.model.tree import Tree
from shoal.model.ways import WAY, Way
from shoal.readers.bookmarks import netscape
from shoal.readers.file import File
from shoal.writers.bookmarks import write_bookmarks
from shoal.writers.folders import arrange
from small_library import small_library


def round_trip(library):
    written = "".join(write_bookmarks(arrange(library, Tree(library)), {}))
    return netscape.read(File("b.html", written.encode()))


def folders_by_title(library):
    reading, found = round_trip(library), {}
    for link in reading.items + reading.extras:
        found.setdefault(link.title, []).append(link.folders[0].names if link.folders else ())
    return found


def test_groups_become_folders():
    found = folders_by_title(small_library())
    assert (found["Rye"], found["X"]) == ([("Food", "Bread")], [("Unsorted",)])
    assert len(found) == len(small_library().items)


def test_every_field_comes_back_whatever_it_holds():
    library = small_library()
    nasty = '</A><script>"it\'s" &amp; <DT>'
    item = Item("rye", nasty, 'https://e.org/?a=1&copy=2&amp;q="<x>', text=f"{nasty}\nSecond line")
    library.items["rye"] = item = replace(item, date=1_552_554_000, tags=('a"b', "<c>"))
    library.groups["bread"] = Group("bread", nasty, "food")
    (back,) = (found for found in round_trip(library).items if found.url == item.url)
    assert (back.title, back.text, back.date, back.tags) == (nasty, item.text, item.date, item.tags)
    assert back.folders[0].names == ("Food", nasty)


def test_links_on_the_toolbar_stay_there_in_their_order_with_bookmarklets():
    library = small_library()
    library.items["rye"] = replace(library.items["rye"], places=(Place(TOOLBAR, 2),))
    library.items["mars"] = replace(library.items["mars"], places=(Place(TOOLBAR, 0),))
    library.extras["b"] = Extra("b", "javascript:a>b&&c('\"')", "Tool", places=(Place(TOOLBAR, 1),))
    library.apply(WAY.change(Way("topic")))
    toolbar = arrange(library, Tree(library)).root(TOOLBAR)
    assert [link.title for link in toolbar.entries()] == ["Mars", "Tool", "Rye"]
    (tool,) = round_trip(library).extras
    assert (tool.url, tool.places[0].folder) == (library.extras["b"].url, TOOLBAR)


def test_only_starred_headlines_are_bookmarks():
    library = small_library()
    library.items["mars"] = replace(library.items["mars"], kind="entry")
    library.items["moon"] = replace(library.items["moon"], kind="entry", starred=True)
    assert {"Mars", "Moon"} & folders_by_title(library).keys() == {"Moon"}


def test_an_address_keeps_even_its_control_characters():
    library, url = small_library(), "http://e.org/I\x92d\x01 be\n\nhere\tnow"
    library.items["rye"] = replace(library.items["rye"], url=url)
    assert url in {item.url for item in round_trip(library).items}
