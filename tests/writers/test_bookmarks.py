from html import escape

from msgspec.structs import replace

from bookmark_trees import BAR, Person, as_html, url
from filing import put_groups
from shoal.model.folders import Folder
from shoal.model.items import Item
from shoal.readers.bookmarks import netscape
from shoal.readers.file import File
from shoal.tree.snapshots import for_browser
from shoal.writers.bookmarks import write_bookmarks
from small_library import small_library


def round_trip(library):
    written = "".join(write_bookmarks(for_browser(library), {}))
    return netscape.read(File("b.html", written.encode()))


def folders_by_title(library):
    reading, found = round_trip(library), {}
    for link in reading.items:
        found.setdefault(link.title, []).append(link.was_in[0].names if link.was_in else ())
    return found


def test_groups_become_folders():
    found = folders_by_title(small_library())
    assert (found["Rye"], found["X"]) == ([("Food", "Bread")], [()])
    assert len(found) == len(small_library().items)


def test_every_field_comes_back_whatever_it_holds():
    library = small_library()
    nasty = '</A><script>"it\'s" &amp; <DT>'
    item = Item("rye", nasty, 'https://e.org/?a=1&copy=2&amp;q="<x>', text=f"{nasty}\nSecond line")
    library.items["rye"] = item = replace(item, date=1_552_554_000, tags=('a"b', "<c>"))
    put_groups(library, {"bread": Folder("bread", nasty, "food")})
    (back,) = (found for found in round_trip(library).items if found.url == item.url)
    assert (back.title, back.text, back.date, back.tags) == (nasty, item.text, item.date, item.tags)
    assert back.was_in[0].names == ("Food", nasty)


def test_a_bookmarklet_keeps_its_code_and_its_place_among_the_links():
    tool = "javascript:a>b&&c('\"')"
    file = as_html([(BAR, ["mars", "tool", "rye"])]).replace(url("tool"), escape(tool))
    entries = round_trip(Person(file).library).tree.entries
    assert [(entry.url, entry.parent) for entry in entries] == [
        (address, "toolbar") for address in (url("mars"), tool, url("rye"))
    ]


def test_a_page_that_the_person_saved_is_a_bookmark_but_not_one_that_a_crawl_reached():
    library = small_library()
    library.items["mars"] = replace(library.items["mars"], kind="page", fetched=1)
    library.items["moon"] = replace(library.items["moon"], kind="page", fetched=1, hops=1)
    assert {"Mars", "Moon"} & folders_by_title(library).keys() == {"Mars"}


def test_only_starred_headlines_are_bookmarks():
    library = small_library()
    library.items["mars"] = replace(library.items["mars"], kind="entry")
    library.items["moon"] = replace(library.items["moon"], kind="entry", starred=True)
    assert {"Mars", "Moon"} & folders_by_title(library).keys() == {"Moon"}


def test_an_address_keeps_even_its_control_characters():
    library, url = small_library(), "http://e.org/I\x92d\x01 be\n\nhere\tnow"
    library.items["rye"] = replace(library.items["rye"], url=url)
    assert url in {item.url for item in round_trip(library).items}
