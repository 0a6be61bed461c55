from datetime import UTC, datetime

from bookmark_trees import Person, key
from filing import put_filings
from shoal.editor.commands.notes import add_note
from shoal.editor.map.lenses import Lens, legend_of
from shoal.engine.groups.filing import Filing
from shoal.model.cards import Card
from shoal.model.items import FolderPath, Item
from shoal.model.library import Library


def library_of(*fields):
    return Library(items={str(n): Item(str(n), "", **each) for n, each in enumerate(fields)})


def test_many_years_become_runs_in_order():
    dates = [int(datetime(year, 6, 1, tzinfo=UTC).timestamp()) for year in range(2001, 2025)]
    legend = legend_of(Lens.YEAR, library_of(*({"date": date} for date in dates), {}))
    assert legend.names[:2] == ["2001–2003", "2004–2006"]
    assert legend.counts == [3] * 8
    assert (legend.classes["23"], "24" in legend.classes) == (7, False)


def test_sites_and_old_folders_come_commonest_first():
    library = library_of(
        {"url": "https://a.example/", "was_in": (FolderPath(("Bar", "Jazz"), "toolbar"),)},
        {"url": "https://www.b.example/1", "was_in": (FolderPath(("Bar",), "toolbar"),)},
        {"url": "https://b.example/2"},
    )
    assert legend_of(Lens.SITE, library).names == ["b.example", "a.example"]
    assert legend_of(Lens.FOLDER, library).classes == {"0": 0}


def test_what_the_last_import_added_is_new_whatever_is_written_since():
    person = Person(["comet", "moon"])
    assert not legend_of(Lens.NEW, person.library).classes
    person.drop(["bagel"])
    person.drop(["bebop"])
    person.do(add_note, "", "A thought", Card(0, 900), 2e9)
    assert legend_of(Lens.NEW, person.library).classes == {key("bebop"): 0}


def test_doubt_is_read_from_the_filings():
    library = library_of({}, {})
    put_filings(library, {"0": Filing("g"), "1": Filing("g", "doubtful")})
    assert legend_of(Lens.DOUBTFUL, library).classes == {"1": 0}
