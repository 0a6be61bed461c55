"""Shoal's own CSV and JSON Lines read back as they were written."""

import pytest
from msgspec.structs import replace

from bookmark_trees import BAR, Person, key
from sample_files import PROSE, body_of, read
from shoal.dialects.cells import inert, join_names, split_names, without_apostrophe
from shoal.model.errors import RefusalError
from shoal.model.items import Item
from shoal.writers.jsonl import write_jsonl
from shoal.writers.rows import Row, library_rows
from shoal.writers.spreadsheet import write_csv

TREE = [(BAR, ["wiki", ("TCP/IP; UDP", ["socket==1+1"])]), ("Archive", [("C:\\", ["disk='-1"])])]
WRITERS = {"items.csv": write_csv, "items.jsonl": lambda rows: write_jsonl(rows, {}, {})}


def listing(person, name):
    rows = library_rows(person.library, person.store.tree)
    return "".join(WRITERS[name]([Row(row.item, row.group, None) for row in rows]))


@pytest.fixture
def person():
    person = Person(TREE)
    items = person.library.items
    items[key("socket")] = replace(
        items[key("socket")],
        text="- A description,\nin two lines",
        note="@me: my own words",
        tags=("a;b", "c|d", "e, f"),
        authors=("Doe, Jo", "A; B"),
        date=1_552_554_000,
    )
    return person


@pytest.mark.parametrize("name", WRITERS)
def test_a_listing_reads_back_the_same(person, name):
    again = Person()
    again.drop(written := listing(person, name), name)
    assert listing(again, name) == written
    assert again.export() == TREE


@pytest.mark.parametrize("name", WRITERS)
def test_dropped_on_its_own_library_it_adds_nothing(person, name):
    person.drop(PROSE, "Downloads/rye.txt")
    before = person.library.copy()
    report = person.drop(listing(person, name), name)
    assert (report.added, report.already_there) == (0, 4)
    for table in ("items", "filings", "folders", "groups"):
        assert getattr(person.library, table) == getattr(before, table)


def test_a_document_comes_back_with_its_whole_text():
    text = "\n\n".join([PROSE] * 800)
    written = "".join(write_jsonl([Row(Item("a", "Rye", kind="pdf"), [], None)], {"a": text}, {}))
    reading = read(written)
    assert (reading.items[0].kind, body_of(reading).text) == ("pdf", text)


def test_a_listing_that_is_cut_short_is_refused(person):
    for name in WRITERS:
        with pytest.raises(RefusalError, match="cut short"):
            read(listing(person, name)[:-9])


@pytest.mark.parametrize("text", ["=1", "'=1", "''-1", "'tis", " @a", "a/b", "a\\/b\\", "a, b"])
def test_any_cell_is_spelt_so_that_it_reads_back(text):
    assert without_apostrophe(inert(text)) == text
    for separator in ("/", ", "):
        assert split_names(join_names([text, "z"], separator), separator) == [text.strip(), "z"]
