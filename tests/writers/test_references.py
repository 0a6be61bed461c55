import csv
import json
from io import StringIO

import pytest
from msgspec.structs import replace

from sample_files import only, read
from shoal.model.cards import Card
from shoal.model.citations import Citation, kept_citation
from shoal.model.items import Item
from shoal.writers.bibtex import write_bibtex
from shoal.writers.canvas import CanvasNode, write_canvas
from shoal.writers.citing import cite_keys
from shoal.writers.markdown import write_markdown
from shoal.writers.ris import write_ris
from shoal.writers.rows import Row
from shoal.writers.spreadsheet import write_csv

BIBTEX = r"""@string{tl = {Tidal Letters}}
@Article{Marsh:2019, title = {{G}\"{o}del and $x^2$}, author = {Ida van Marsh and {Salt and Sons}},
  journal = tl, year = 2019, month = mar, pages = {3--9}, keywords = {sea; moon},
  doi = {10.5555/a_b}, shelf = "B{4}", publisher = acm}"""
RIS = (
    "TY  - CHAP\nID  - roe1\nTI  - 50% of {x_1} & ~y^2 -- \\z #1 $2\nAU  - Roe, Jon\nPY  - 2020\n"
    "DA  - 2020/05/06/\nT2  - Locks\nSP  - 3\nEP  - 9\nKW  - canals\nC7  - odd\nAB  - One\ntwo\n"
    "UR  - https://a.org/x_y%20z\nER  - \n"
)
GROUP = ["Sea, sky", "Tides"]


def written(write, *items, group=GROUP):
    return "".join(write([Row(item, group, None) for item in items], cite_keys(items)))


@pytest.mark.parametrize("write", [write_bibtex, write_ris])
@pytest.mark.parametrize("source", [BIBTEX, RIS], ids=["bibtex", "ris"])
def test_a_work_reads_back_the_same_in_its_group(source, write):
    work = only(source)
    back = only(written(write, work))
    for name in ("title", "url", "date", "text", "tags", "source"):
        assert getattr(back, name) == getattr(work, name)
    assert (back.citation.key, back.citation.type) == (work.citation.key, work.citation.type)
    assert [folder.names for folder in back.was_in] == [("Sea sky", "Tides")]
    assert written(write, back, group=["Moon"]).count("Group: ") == 1


def test_bibtex_gives_its_fields_back_as_they_were_written():
    text = written(write_bibtex, only(BIBTEX))
    for field in (r"{{G}\"{o}del and $x^2$}", "= mar,", '"B{4}"', "= acm,", "= {Tidal Letters}"):
        assert field in text
    assert "keywords = {sea; moon; Group: Sea sky › Tides}" in text
    assert "groups = {Tides}" in text
    assert "\n1 StaticGroup:Sea sky\\;2\\;1\\;\\;\\;\\;;\n2 StaticGroup:Tides\\;" in text


def test_ris_gives_its_tags_back():
    lines = written(write_ris, only(RIS)).splitlines()
    assert {"TY  - CHAP", "C7  - odd", "T2  - Locks", "ID  - roe1"} <= set(lines)


def test_each_format_takes_the_others_fields():
    as_ris = set(written(write_ris, only(BIBTEX)).splitlines())
    assert {"AU  - van Marsh, Ida", "AU  - Salt and Sons", "T2  - Tidal Letters"} <= as_ris
    assert {"SP  - 3", "EP  - 9", "DO  - 10.5555/a_b", "N1  - shelf: B4"} <= as_ris
    as_bibtex = written(write_bibtex, only(RIS))
    for field in ("booktitle = {Locks}", "pages = {3--9}", "ris-c7 = {odd}"):
        assert field in as_bibtex


@pytest.mark.parametrize("write", [write_bibtex, write_ris])
@pytest.mark.parametrize("source", [BIBTEX, RIS], ids=["bibtex", "ris"])
def test_edits_are_exported_and_text_stays_text(source, write):
    text = "A}, b = {c\nER  - \n@book{x"
    work = replace(
        only(source), title="New {", tags=("mine",), note=text, edited=("title", "tags", "note")
    )
    exported = written(write, work, group=[text])
    (back,) = read(exported).items
    assert (back.title, back.tags) == ("New {", ("mine",))
    assert any(value.endswith(" ".join(text.split())) for _, value in back.citation.details)


def test_keys_are_made_where_there_are_none_and_never_repeat():
    made = Item("a", "The Tides", kind="record", authors=("Müller, Jon",), date=0)
    owners = [replace(made, id=key, citation=Citation(key)) for key in ("Muller1970tides", "x")]
    assert cite_keys([made, replace(made, id="b"), *owners]) == {
        "Muller1970tides": "Muller1970tides",
        "x": "x",
        "a": "muller1970tides-2",
        "b": "muller1970tides-3",
    }


def test_a_key_outlasts_an_import_from_elsewhere():
    own, revised = Citation("a", source="bibtex"), Citation("a", "book", source="bibtex")
    assert kept_citation(own, Citation()) == kept_citation(own, Citation("b")) == own
    assert kept_citation(Citation(), own) == kept_citation(None, own) == own
    assert kept_citation(own, revised) == revised


def test_markdown_is_an_outline_in_the_persons_order():
    first, second = only(BIBTEX), replace(only(RIS), title="Locks", note="Read twice")
    rows = [Row(first, ["Aims"], None), Row(second, ["Past", "Canals"], None)]
    outline = {("Past",): "Start *here*", ("Past", "Canals"): "", ("Aims",): ""}
    lines = "".join(write_markdown(rows, "Thesis", outline, cite_keys([first, second])))
    assert list(filter(None, lines.split("\n")))[:-1] == [
        "# Thesis",
        "## Past",
        r"Start \*here\*",
        "### Canals",
        "- [Locks](<https://a.org/x_y%20z>) [@roe1] — Roe 2020 — Read twice",
        "## Aims",
    ]
    assert "[@Marsh:2019]" in lines


def test_a_section_that_has_no_work_yet_keeps_its_heading_and_note():
    outline = {("Aims",): "Why", ("Past",): "", ("Past", "Later"): "To do"}
    rows = [Row(Item("a", "Locks"), ["Past"], None)]
    assert "".join(write_markdown(rows, "Thesis", outline, headings=outline)) == (
        "# Thesis\n\n## Aims\n\nWhy\n\n## Past\n\n- Locks\n\n### Later\n\nTo do\n"
    )


@pytest.mark.parametrize(
    ("note", "line"),
    [
        ("As [see @a_1, p. 3; -@{b!}] and @a_1 say.", "As [see @a_1, p. 3; -@{b!}] and @a_1 say."),
        ("Ask @ida [@gone] or a@b.org", r"Ask \@ida \[\@gone\] or a@b.org"),
        ("[@a_1](https://e.org)", r"\[@a_1\](https://e.org)"),
        ("[@a_1 <b>]", r"[@a_1 \<b\>]"),
    ],
)
def test_only_a_note_cites_and_only_works_of_the_library(note, line):
    rows = [Row(Item("a", "@a_1 replies", note=note), ["Aims"], None)]
    text = "".join(write_markdown(rows, "", {("Aims",): note}, {"x": "a_1", "y": "b!"}))
    assert text.endswith(f"\n{line}\n\n- \\@a\\_1 replies — {line}\n")


def test_bibtex_guards_the_capitals_that_a_style_must_not_lower():
    work = replace(only(RIS), title="A CO2 dose, pH and vitamin D in x_Y")
    text = written(write_bibtex, work)
    assert r"title = {A {CO2} dose, {pH} and vitamin {D} in x\_{Y}}" in text
    assert only(text).title == work.title


def test_csv_has_authors():
    (row,) = csv.DictReader(StringIO("".join(write_csv([Row(only(BIBTEX), [], None)]))))
    assert row["authors"] == "Ida van Marsh; Salt and Sons"


def test_links_between_notes_are_edges():
    notes = [only("See [[salt]], [[Rye]] and [[Gone]]", "Rye.md"), only("Fine.", "Salt.md")]
    nodes = {note.id: CanvasNode(Card(0, 0, 10, 10), note) for note in notes}
    canvas = json.loads("".join(write_canvas(nodes, [])))
    ends = [(edge["fromNode"], edge["toNode"]) for edge in canvas["edges"]]
    assert ends == [tuple(node["id"] for node in canvas["nodes"])]


def test_initials_after_a_surname_are_not_taken_for_it():
    work = only("TY  - JOUR\nTI  - A\nAU  - van Roe J.K.\nER  - \n")
    assert work.source == "van Roe"
    assert "author = {van Roe, J.K.}" in written(write_bibtex, work)
