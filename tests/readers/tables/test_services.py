"""Tables and JSON in the shapes that services export."""

import json

import pytest

from sample_files import body_of, only, read
from shoal.model.errors import RefusalError

URL, MARCH_14, ISO = "https://example.org/rye", 1552521600, "2019-03-14T00:00:00Z"
READER_ITEM = {
    "title": "Rye &amp; oats",
    "published": MARCH_14,
    "alternate": [{"href": URL, "type": "text/html"}],
    "categories": ["user/-/state/com.google/read", "user/-/label/bread"],
    "origin": {"title": "Parish notes", "htmlUrl": "https://example.org/"},
}
LINK = {"name": "Rye & oats", "url": URL, "createdAt": ISO, "tags": [{"id": 1, "name": "bread"}]}
NESTED = {
    "Karakeep": {
        "bookmarks": [
            {"title": "Rye & oats", "createdAt": MARCH_14, "tags": ["bread"], "lists": ["b"]}
            | {"content": {"type": "link", "url": URL}}
        ],
        "lists": [{"id": "b", "name": "Bread", "parentId": "k"}, {"id": "k", "name": "Kitchen"}],
    },
    "Linkwarden": {
        "name": "Ada",
        "collections": [
            {"id": 1, "name": "Kitchen", "parentId": None, "links": []},
            {"id": 2, "name": "Bread", "parentId": 1, "links": [LINK | {"collectionId": 2}]}
            | {"rssSubscriptions": [{"name": "News", "url": "https://example.org/feed"}]},
        ],
        "pinnedLinks": [LINK],
    },
    "nested folders": [{"title": "Kitchen", "children": [{"title": "Bread", "children": [LINK]}]}],
}
FLAT = {
    "FreshRSS": {"title": "Starred", "items": [READER_ITEM]},
    "GitHub": [
        {
            "starred_at": ISO,
            "repo": {"name": "oats", "full_name": "Rye & oats", "url": "https://api.example.org"}
            | {"html_url": URL, "created_at": "2001-01-01", "topics": ["bread"]},
        }
    ],
    "Pocket's API": {
        "list": {
            "17": {"given_url": URL, "given_title": "", "resolved_title": "Rye & oats"}
            | {"time_added": str(MARCH_14), "tags": {"bread": {"tag": "bread"}}}
        }
    },
    "Readwise Reader": {
        "results": [
            {"url": "https://read.readwise.io/read/1", "source_url": URL, "title": "Rye & oats"}
            | {"tags": {"bread": {"name": "bread"}}, "saved_at": ISO, "site_name": "Example"}
        ]
    },
    "wallabag's API": {"_embedded": {"items": [LINK | {"starred_at": "2024-01-01", "id": 4}]}},
}
TABLES = [
    f"Title,URL,ID,Document tags,Saved date\nRye & oats,{URL},01a,['bread'],2019-03-14 00:00:00",
    f"Page Id,Page Url,Page Title,Tag names,Created time\nUC1,{URL},Rye & oats,#bread,{ISO}",
    f"Kanal-ID;Kanal-URL;Kanaltitel;Schlagwörter;Erstellt am\n7;{URL};Rye & oats;bread;14.03.2019",
    f"ID du lien,URL du lien,Titre du lien,Mots-clés,Date d'ajout\n7,{URL},Rye & oats,bread,{ISO}",
    f"Image URL,Site name,网址,文章标题,标签,日期\nhttp://a.org/i,A,{URL},Rye & oats,bread,{ISO}",
]


@pytest.mark.parametrize(
    "content",
    [*map(json.dumps, (NESTED | FLAT).values()), *TABLES],
    ids=[*NESTED, *FLAT, *(table[:12] for table in TABLES)],
)
def test_a_link_with_its_title_tags_and_date(content):
    item = only(content)
    assert (item.url, item.title, item.tags, item.date) == (URL, "Rye & oats", ("bread",), MARCH_14)


@pytest.mark.parametrize("export", NESTED.values(), ids=NESTED)
def test_folders_by_id_or_by_nesting(export):
    assert only(json.dumps(export)).was_in[0].names == ("Kitchen", "Bread")


@pytest.mark.parametrize(
    "record",
    [
        {"url": URL, "content": "<p>Wait a day.</p>", "annotations": [{"quote": "Cool it"}]},
        READER_ITEM | {"summary": {"content": "<p>Wait a day.</p>"}, "note": "Cool it"},
    ],
)
def test_the_article_is_stored_and_what_was_marked_describes_it(record):
    reading = read(json.dumps([record]))
    assert (body_of(reading).text, reading.items[0].text) == ("Wait a day.", "Cool it")


def test_a_note_among_links_is_kept_and_an_empty_record_is_counted():
    records = [{"content": {"url": URL}}, {"content": {"text": "Buy flour"}}, {"content": None}]
    reading = read(json.dumps({"bookmarks": records}))
    assert [(item.kind, item.title) for item in reading.items][1:] == [("text", "Buy flour")]
    assert reading.warnings == ["Skipped, no address: record 3."]


@pytest.mark.parametrize(
    "value",
    [
        {"Browser History": [{"title": "Seen", "url": URL}]},
        [{"title": "Seen", "url": URL, "visitCount": 2}],
        [{"header": "YouTube", "titleUrl": URL, "subtitles": [{"name": "Ada", "url": URL}]}],
        {"name": "package", "funding": [{"type": "gift", "url": URL}], "repository": {"url": URL}},
        {"items": [{"name": "Bank", "login": {"password": "x", "uris": [{"uri": URL}]}}]},
    ],
)
def test_json_that_is_not_bookmarks_is_refused(value):
    with pytest.raises(RefusalError):
        read(json.dumps(value))


def test_an_id_is_no_title():
    assert only(f"id,permalink\n1ab2cd,{URL}").title == ""
    item = only(f"10231,{URL},Rye,Dense,2019-03-14", "a.csv")
    assert (item.title, item.text, item.date) == ("Rye", "Dense", MARCH_14)


def test_a_comma_in_a_title_without_quotes():
    reading = read(f"title,url\nSalt, fat and heat,{URL}\nOats,{URL}2")
    assert (reading.items[0].title, reading.items[0].url) == ("Salt, fat and heat", URL)


def test_rows_that_are_left_out_are_named_by_line():
    assert read(f'\n\ntitle,url\n"A\nB",{URL}\n\nC,\nD,ask Ada\n').warnings == [
        "Skipped, no address: line 7.",
        "Skipped, something other than an address in the column of addresses: line 8.",
    ]


@pytest.mark.parametrize(
    "header",
    ["Video ID,Playlist Video Creation Timestamp", "Playlist Id,Title\nP,A\n\nVideo Id,Date"],
)
def test_a_playlist_from_takeout(header):
    item = only(f"{header}\n-bcdefghijk,{ISO}\n", "Baking-videos.csv")
    assert (item.url, item.date) == ("https://www.youtube.com/watch?v=-bcdefghijk", MARCH_14)
    assert item.was_in[0].names == ("Baking",)


def test_a_column_of_titles_that_is_named_for_what_is_listed():
    table = f"State,Recipe,Link\nto try,Rye loaf,{URL}\nto try,Bagels,{URL}2"
    assert [item.title for item in read(table).items] == ["Rye loaf", "Bagels"]


def test_a_row_for_each_highlight():
    first, _ = read(f"Highlight,Book Title,URL\nCool it,Rye,{URL}\nCut it,Rye,{URL}").items
    assert (first.title, first.text) == ("Rye", "Cool it\n\nCut it")


@pytest.mark.parametrize("text", [f"```json\n{json.dumps([LINK])}\n```\n", f'"{URL}"|"Rye & oats"'])
def test_data_as_it_is_pasted(text):
    assert (only(text).url, only(text).title) == (URL, "Rye & oats")


def test_a_cell_loses_nothing_to_a_comma_or_a_second_address():
    first, second = read(f'url,title\n{URL},Salt, fat\n"{URL}2 {URL}3",Oats').items
    assert (first.title, second.url, second.text) == ("Salt, fat", f"{URL}2", f"{URL}3")


def test_a_json_list_of_addresses():
    assert only(json.dumps([URL])).url == URL
