import json

import pytest

from sample_files import only, read
from shoal.model.errors import RefusalError
from shoal.model.items import FolderPath

MARCH_14 = 1552521600
ROWS = [
    ["Title", "URL", "Tags"],
    ["Crêpes", "https://a.org/1", "food"],
    ["Tide", "https://a.org/2", ""],
]


def table(rows=ROWS, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


@pytest.mark.parametrize(
    "saved",
    [
        table(),
        table(delimiter=";", end="\r\n").encode("utf-8-sig"),
        table(delimiter=";").encode("cp1252"),
        table(delimiter="\t").encode("utf-16"),
        table(delimiter=", ", end="\r"),
        "sep=;\n" + table(delimiter=";"),
        "My links,,\n,,\n" + table(end="\n\n"),
        table([["", *row] for row in ROWS]),
        table([*ROWS[:2], *ROWS[::2]]),
        table([["Title", "Where it lives", "Tags"], *ROWS[1:]]),
    ],
)
def test_a_table_as_spreadsheets_save_it(saved):
    assert [(item.title, item.url, item.tags) for item in read(saved, "links.csv").items] == [
        ("Crêpes", "https://a.org/1", ("food",)),
        ("Tide", "https://a.org/2", ()),
    ]


def test_a_table_with_no_header():
    assert [item.title for item in read(table(ROWS[1:])).items] == ["Crêpes", "Tide"]


def test_raindrop():
    item = only(
        'title,note,url,folder,tags,created\n"A, ""b""","x\ny",a.org/1,Food/Jam,"p, q",2019-03-14\n'
    )
    assert (item.title, item.text, item.url) == ('A, "b"', "x\ny", "https://a.org/1")
    assert (item.was_in, item.tags, item.date) == (
        (FolderPath(("Food", "Jam")),),
        ("p", "q"),
        MARCH_14,
    )


@pytest.mark.parametrize("tags", ["a b|c", '"[""a b"",""c""]"'])
def test_tags_of_pocket_and_instapaper(tags):
    assert only(f"url,tags\nhttp://a.org,{tags}\n").tags == ("a b", "c")


@pytest.mark.parametrize(
    "date",
    ["14/03/2019", "3/14/19", "14.03.2019", "14 Mar 2019", "43538", "20190314", "1552521600"],
)
def test_dates_as_spreadsheets_rewrite_them(date):
    assert only(f"url,date\nhttp://a.org,{date}\n").date == MARCH_14


def test_other_rows_settle_the_order_of_day_and_month():
    first, _ = read("url,date\nhttp://a.org,01/02/1970\nhttp://b.org,14/03/2019\n").items
    assert first.date == 31 * 86_400


def test_an_ambiguous_date_is_named_and_not_guessed():
    reading = read("url,date\nhttp://a.org,01/02/2019\n")
    assert reading.items[0].date is None
    assert "01/02/2019" in reading.warnings[0]


def test_an_open_quote_is_refused_with_its_line():
    with pytest.raises(RefusalError, match="line 3"):
        read('url,title\nhttp://a.org,A\nhttp://b.org,"B\nhttp://c.org,C\n')


def test_a_list_of_addresses():
    lines = [
        "# Trip",
        "https://a.org/@1,2,3z",
        "www.b.org | Boats",
        "- [Cod](http://c.org)",
        "Dunes: http://d.org",
    ]
    assert [(item.url, item.title) for item in read("\n".join(lines)).items] == [
        ("https://a.org/@1,2,3z", ""),
        ("https://www.b.org", "Boats"),
        ("http://c.org", "Cod"),
        ("http://d.org", "Dunes"),
    ]


def test_commas_in_a_pasted_address_do_not_make_a_table():
    assert only("https://a.org/@1,2,3z").url == "https://a.org/@1,2,3z"


def test_pinboard():
    post = {"href": "http://a.org", "description": "A", "extended": "More", "tags": "x y"}
    item = only(json.dumps([post | {"time": "2019-03-14T00:00:00Z"}]))
    assert (item.title, item.text, item.tags, item.date) == ("A", "More", ("x", "y"), MARCH_14)


def test_half_an_emoji_is_dropped():
    assert only('[{"url": "http://a.org", "title": "Cut \\ud83d"}]').title == "Cut"


def test_firefox_names_its_roots_and_repeats_nothing_from_its_tags():
    link = {"uri": "https://example.org/rye", "title": "Rye"}
    toolbar = {"root": "toolbarFolder", "title": "toolbar", "children": [link | {"tags": "a,b"}]}
    tags = {"root": "tagsFolder", "children": [{"title": "a", "children": [link]}]}
    item = only(json.dumps({"type": "text/x-moz-place-container", "children": [toolbar, tags]}))
    assert (item.was_in, item.tags) == (
        (FolderPath(("Bookmarks Toolbar",), "toolbar"),),
        ("a", "b"),
    )


def test_chrome_counts_from_1601():
    link = {"name": "Rye", "url": "http://a.org", "date_added": "13197038400000000"}
    root = {"name": "Muut", "children": [{"name": "Bread", "children": [link]}]}
    item = only(json.dumps({"roots": {"other": root, "sync_transaction_version": "1"}}))
    assert (item.date, item.was_in) == (1552564800, (FolderPath(("Muut", "Bread"), "main"),))


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1252", "Crème fraîche, niño, søndag – “ja”"),
        ("cp1250", "Nejlepší recepty na bábovku a žitný chléb"),
        ("cp1254", "Türkiye’nin en güzel şehirleri ve öğrenci yurtları"),
        ("cp1251", "Рецепт ржаного хлеба на закваске"),
        ("cp932", "はじめての自転車修理に必要な工具"),
        ("gbk", "家庭面包烘焙入门和天文望远镜选购指南"),
    ],
)
def test_a_table_in_the_code_page_of_windows(encoding, title):
    reading = read(f"url;title\nhttps://example.org/;{title}\n".encode(encoding))
    assert reading.items[0].title == title
    assert "guessed" in reading.warnings[0]
