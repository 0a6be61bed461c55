import json

import pytest
from msgspec.json import decode

from sample_files import drop, netscape, page, titles
from shoal.bench.made_files import zipped
from shoal.model.items import Body, body_key

URL, ID = "https://example.org/rye", "0123456789abcdef" * 2
TITLE = "Rye: a long title, which the name of its file cuts short at some point"
CUT = TITLE.replace(":", "")[:50]
TABLE = f'Name,Tags,URL\n"{TITLE}",bread,{URL}\n'
NOTION = {
    f"Reading {ID}.csv": TABLE,
    f"Reading {ID}_all.csv": TABLE,
    f"Reading {ID}/{CUT} {ID}.md": f"# {TITLE}\n\nURL: {URL}\n\nWait a day.",
}
OMNIVORE = {
    "content/rye-18f.html": '<DIV class="page"><p>Wait a day.</p></DIV>',
    "highlights/rye-18f.md": "> Cool it",
    "metadata_0_to_20.json": json.dumps(
        [{"slug": "rye-18f", "title": TITLE, "url": URL, "description": "Dense"}]
    ),
}


@pytest.mark.parametrize(
    ("files", "text"),
    [
        ({"notion.zip": zipped({"Export-Part-1.zip": zipped(NOTION)})}, "Wait a day."),
        (NOTION, "Wait a day."),
        ({"omnivore.zip": zipped(OMNIVORE)}, "Dense\n\nCool it"),
    ],
)
def test_an_index_and_its_files_give_each_link_once(files, text):
    session, imported = drop(files)
    (item,) = session.library.items.values()
    assert (item.kind, item.url, item.title, item.text) == ("bookmark", URL, TITLE, text)
    assert decode(session.host.blobs[body_key(item.id)], type=Body).text.endswith("Wait a day.")
    assert (imported.report.read, imported.report.problems) == (1, [])
    assert not drop(files, session)[1].report.added


def test_a_note_that_only_shares_a_links_title_stays_a_note():
    session, _ = drop({"links.csv": f"title,url\nRye,{URL}", "Rye.md": "My own recipe."})
    assert titles(session) == ["Rye", "Rye"]


def test_notions_ids_are_not_part_of_names():
    name = f"Export-{ID}0123.zip/Notes {ID}/Rye {ID}.md"
    (item,) = drop({name: "Wait a day."})[0].library.items.values()
    assert (item.title, item.was_in[0].names) == ("Rye", ("Notes",))


def test_takeout_gives_neither_its_contents_page_nor_history():
    files = {
        "Takeout/Archiv_Übersicht.html": page("Contents"),
        "Takeout/YouTube/history/watch-history.html": page("Watched"),
        "Takeout/Chrome/Bookmarks.html": netscape(f'<DT><A HREF="{URL}">Rye</A>'),
    }
    session, imported = drop({"takeout.zip": zipped(files)})
    assert titles(session) == ["Rye"]
    assert "history" in imported.report.problems[0].cause


def test_pockets_highlights_join_their_links():
    marked = json.dumps([{"url": URL, "highlights": [{"quote": "Cool it"}, {"quote": "Cut it"}]}])
    files = {"annotations/part_0.json": marked, "part_0.csv": f"title,url\nRye,{URL}"}
    (item,) = drop({"pocket.zip": zipped(files)})[0].library.items.values()
    assert (item.title, item.text) == ("Rye", "Cool it\n\nCut it")
