from datetime import UTC, datetime

from shoal.editor.map.lenses import Lens, legend_of
from shoal.model.groups import Filing
from shoal.model.items import Folder, Item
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
        {"url": "https://a.example/", "folders": (Folder(("Bar", "Jazz"), "toolbar"),)},
        {"url": "https://www.b.example/1", "folders": (Folder(("Bar",), "toolbar"),)},
        {"url": "https://b.example/2"},
    )
    assert legend_of(Lens.SITE, library).names == ["b.example", "a.example"]
    assert legend_of(Lens.FOLDER, library).classes == {"0": 0}


def test_nothing_is_new_after_a_first_import():
    assert not legend_of(Lens.NEW, library_of({"added": 5}, {"added": 5})).classes
    assert legend_of(Lens.NEW, library_of({"added": 5}, {"added": 9})).classes == {"1": 0}


def test_doubt_is_read_from_the_filings():
    library = library_of({}, {})
    library.filings = {"0": Filing("g"), "1": Filing("g", doubtful=True)}
    assert legend_of(Lens.DOUBTFUL, library).classes == {"1": 0}
