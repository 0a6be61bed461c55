import pytest

from sample_files import netscape, only, page, read
from shoal.model.errors import RefusalError
from shoal.model.items import FolderPath

RYE = '<DT><A HREF="https://example.org/rye">Rye</A>'


def test_every_field():
    link = '<DT><A HREF="https://a.org/?a=1&amp;b=2" ADD_DATE="1552564800" TAGS="jam, R&amp;D ,">'
    item = only(netscape(link + "Print &amp; fold</A>", "<DD>One<br>two &lt;b&gt;", "three"))
    assert (item.url, item.title, item.date) == (
        "https://a.org/?a=1&b=2",
        "Print & fold",
        1552564800,
    )
    assert (item.tags, item.text) == (("jam", "R&D"), "One\ntwo <b>\nthree")


def test_a_bare_ampersand_in_an_address_is_no_entity():
    url = "https://a.org/?id=7&copy=2&region=north&notit;"
    assert only(netscape(f'<DT><A HREF="{url}">A</A>')).url == url


@pytest.mark.parametrize(
    "count", ["1552564800", "1552564800123", "1552564800123456", "13197038400000000"]
)
def test_dates_in_any_unit(count):
    assert only(netscape(f'<DT><A HREF="http://a.org" ADD_DATE="{count}">A</A>')).date == 1552564800


def test_folder_descriptions_and_rules_keep_the_nesting():
    lines = ["<DT><H3>Kitchen</H3>", "<DD>To cook", "<DL><p>", "<DT><H3>Bread</H3>", "<DL><p>", RYE]
    lines += ["<HR></DL><p>", "<dt><a href=http://a.org/soup>Soup</a>", "</DL><p>", RYE]
    items = read(netscape(*lines)).items
    assert [[folder.names for folder in item.was_in] for item in items] == [
        [("Kitchen", "Bread")],
        [("Kitchen",)],
        [],
    ]
    assert not any(item.text for item in items)


@pytest.mark.parametrize(
    ("heading", "root"),
    [
        ('<H3 PERSONAL_TOOLBAR_FOLDER="true">Stiku', "toolbar"),
        ("<H3>Lesezeichenleiste", "toolbar"),
        ("<H3>Autres favoris", "other"),
        ('<H3 id="com.apple.ReadingList">Leeslijst', "reading"),
        ("<H3>Bread", ""),
    ],
)
def test_root_folders(heading, root):
    assert only(netscape(f"<DT>{heading}</H3><DL>", RYE, "</DL>")).was_in[0].root == root


def test_bookmarklets_are_kept_whole_but_are_no_items():
    script = "javascript:void(links.length>3)"
    reading = read(netscape(f'<DT><A HREF="{script}">Count</A>', RYE, "<DT><A NAME=x>None</A>"))
    assert [entry.url for entry in reading.tree.entries if not entry.item] == [script]
    assert (len(reading.items), reading.skipped) == (1, {"no address": 1})


def test_unescaped_markup_in_a_title_is_its_text():
    assert (
        only(netscape('<DT><A HREF="http://a.org">The <table> tag</A>')).title == "The <table> tag"
    )


def test_safari_has_no_outer_list():
    export = f"<!DOCTYPE NETSCAPE-Bookmark-file-1><HTML><DT><H3>A</H3><DL>{RYE}</DL>{RYE}\n</HTML>"
    assert [item.was_in for item in read(export).items] == [(FolderPath(("A",)),), ()]


def test_a_file_cut_anywhere_is_refused():
    whole = netscape("<DT><H3>Bread</H3>", "  <DL><p>", "  </DL><p>", RYE, "<DD>Slow", RYE)
    for length in range(whole.index("</DL>") + 5, whole.rindex("</DL>") + 4):
        with pytest.raises(RefusalError, match="cut short"):
            read(whole[:length])


@pytest.mark.parametrize("rest", [f"{RYE}\n", f"<DT><H3>Bread</H3><DL>{RYE}\n</DL><p>"])
def test_a_writer_that_leaves_a_list_open_is_read_with_a_warning(rest):
    reading = read(f"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n{rest}")
    assert len(reading.items) == 1
    assert "never closed" in reading.warnings[0]


def test_a_page_with_a_list_of_links_is_a_page():
    assert only(page("Index", f"<dl>{RYE}</dl>")).kind == "page"


def test_instapaper_sections_are_folders():
    export = page(
        "Instapaper: Export", '<h1>Boats</h1><ol><li><a href="http://a.org">Oars</a></ol>'
    )
    assert only(export).was_in == (FolderPath(("Boats",)),)


def roots_of(*headings, head="<DL><p>"):
    folders = "".join(f"<DT>{heading}</H3><DL>{RYE}</DL>" for heading in headings)
    export = f"<!DOCTYPE NETSCAPE-Bookmark-file-1>{head}{folders}</DL></HTML>"
    return [item.was_in[0].root for item in read(export).items]


@pytest.mark.parametrize("name", ["Archive", "Favorites", "Unread", "Imported", "Reading List"])
def test_a_persons_own_top_folder_is_no_root(name):
    assert roots_of(f"<H3>{name}") == [""]


def test_only_safaris_first_favorites_is_the_toolbar():
    assert roots_of("<H3>Favorites", "<H3>Favorites", head="<HTML>") == ["toolbar", ""]


def test_beside_a_marked_toolbar_its_name_is_only_a_name():
    marked = '<H3 PERSONAL_TOOLBAR_FOLDER="true">Bar'
    assert roots_of("<H3>Bookmarks bar", marked) == ["", "toolbar"]


def test_operas_wrapper_around_the_toolbar_is_no_folder():
    bar = f'<DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Bar</H3><DL>{RYE}</DL>'
    item = only(netscape(f"<DT><H3>Bookmarks</H3><DL>{bar}</DL>"))
    assert item.was_in == (FolderPath(("Bar",), "toolbar"),)


def test_every_description_is_kept_without_its_quote_marks():
    highlight = '<DD><blockquote COLOR="yellow">Let it rest.</blockquote>'
    item = only(netscape(RYE, "<DD>For Sunday", highlight, "<DD>&lt;blockquote&gt;"))
    assert item.text == "For Sunday\n\nLet it rest.\n\n<blockquote>"


def test_linkdings_note_is_the_persons_note():
    item = only(netscape(RYE, "<DD>A loaf[linkding-notes]Too sour &amp; flat[/linkding-notes]"))
    assert (item.text, item.note) == ("A loaf", "Too sour & flat")
