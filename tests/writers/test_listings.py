import csv
import json
from io import StringIO

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from filing import put_filings, put_groups
from shoal.engine.groups.filing import Filing
from shoal.model.cards import Card
from shoal.model.folders import Folder
from shoal.model.items import FolderPath, Item
from shoal.tree.groups import Tree
from shoal.writers.jsonl import write_jsonl
from shoal.writers.markdown import write_markdown
from shoal.writers.rows import Row, library_rows
from shoal.writers.spreadsheet import write_csv
from small_library import small_library


def test_a_json_line_has_the_documented_fields():
    folders = (FolderPath(("Kitchen", "Bread")), FolderPath(("Later",)))
    item = Item("a", "Rye", "https://e.org", date=1_552_554_000, was_in=folders, tags=("t",))
    (line,) = write_jsonl([Row(item, ["Baking"], Card(0, 5, 220, 80))], {"a": "All"}, {})
    assert json.loads(line) == {
        "url": "https://e.org",
        "title": "Rye",
        "text": "All",
        "date": "2019-03-14T09:00:00Z",
        "folder": ["Kitchen", "Bread"],
        "other_folders": [["Later"]],
        "tags": ["t"],
        "group": ["Baking"],
        "card": {"x": 0, "y": 5, "width": 220, "height": 80},
        "kind": "bookmark",
    }


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", "\r=1", " =1", "＝1"])
def test_no_cell_is_a_formula(text):
    item = Item("a", text, text=text, tags=(text,), note=text, was_in=(FolderPath((text,)),))
    written = "".join(write_csv([Row(item, [text], None)]))
    assert written[0] == "\ufeff"
    (row,) = csv.DictReader(StringIO(written[1:], ""))
    for column in ("title", "description", "tags", "note", "folder", "group"):
        assert row[column] == f"'{text}"


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x>",
        "![a](https://e.org/i)",
        "*a* _b_ `c`",
        "] [ \\",
        "&amp; #",
        "1. a",
        "- a\n# b",
    ],
)
@pytest.mark.parametrize("url", ["https://e.org/a_(b)?c&copy;=1", None, "javascript:x"])
def test_markdown_shows_text_as_text(text, url):
    source = "".join(write_markdown([Row(Item("a", text, url, text=text), [text], None)]))
    page = BeautifulSoup(MarkdownIt().render(source), "html.parser")
    is_link = url is not None and url.startswith("https")
    assert [tag.name for tag in page.find_all()] == ["h1", "h2", "ul", "li"] + ["a"] * is_link
    assert page.h2.text == " ".join(text.split())
    assert page.li.text.count(page.h2.text) == 2
    assert not is_link or page.a["href"] == url


def test_a_hit_has_its_group_and_its_cluster_under_their_own_names():
    rows = [Row(Item("a", "Rye"), ["Flours"], None, filed=["Kitchen", "Bread"])]
    (row,) = csv.DictReader(StringIO("".join(write_csv(rows))[1:], ""))
    assert (row["group"], row["cluster"]) == ("Kitchen/Bread", "Flours")
    assert "".join(write_markdown(rows, "Hits for *rye")).startswith("# Hits for \\*rye\n")


def test_a_line_tells_of_areas_and_doubt_only_where_they_apply():
    library = small_library()
    put_groups(library, {"food": Folder("food", "Food", is_area=True)})
    put_filings(library, {"mars": Filing("sky", "doubtful")})
    lines = map(json.loads, write_jsonl(library_rows(library, Tree(library)), {}, {}))
    told = {line["title"]: (line.get("areas"), line.get("doubtful")) for line in lines}
    assert [told[title] for title in ("Rye", "Mars", "Moon")] == [
        (1, None),
        (None, True),
        (None, None),
    ]
