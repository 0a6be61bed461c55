import numpy as np
from msgspec import json
from msgspec.structs import replace

from local_host import LocalHost
from shoal.model.items import Body, Element
from topic_library import Shelf, item, on, topic_of


class WatchedHost(LocalHost):
    def __init__(self):
        super().__init__()
        self.asked = []

    async def asset(self, name):
        self.asked.append(name)
        return await super().asset(name)


def stems_of(library_index, item_id):
    counts = library_index.words.counts[library_index.rows_of([item_id])]
    return {library_index.words.stems[n] for n in counts.indices}


def test_nothing_is_redone_while_no_wording_changes():
    shelf = Shelf(items := on("bread", "space"))
    before = shelf.understood()
    shelf.library.items[items[0].id] = replace(items[0], starred=True)
    assert shelf.understood() is before
    assert shelf.understood(refit=True) is before


def test_a_few_changes_leave_the_other_vectors_alone():
    shelf = Shelf(items := on("bread", "space"))
    before, added = shelf.understood(), item("space", "Comets in the night sky")
    del shelf.library.items[items[0].id]
    shelf.library.items[items[1].id] = replace(items[1], title="Planets and moons")
    shelf.library.items[added.id] = added
    after, others = shelf.understood(), [each.id for each in items[2:]]
    assert after.ids == sorted(shelf.library.items)
    assert (after.vectors[after.rows_of(others)] == before.vectors[before.rows_of(others)]).all()
    assert stems_of(after, items[1].id) == {"planet", "and", "moon"}
    assert all(stems_of(after, key) == stems_of(before, key) for key in others)
    for row in after.rows_of([added.id, items[1].id]):
        assert topic_of(after.ids[after.neighbours.rows[row, 0]]) == "space"


def test_much_growth_or_a_refit_gives_what_a_new_session_would():
    grown, nudged, items = Shelf(on("bread")), Shelf(on("bread", "space")[1:]), on("bread", "space")
    grown.add(items)
    nudged.add(items)
    expected = Shelf(items).understood().vectors
    assert np.array_equal(grown.understood().vectors, expected)
    assert np.array_equal(nudged.understood(refit=True).vectors, expected)


def test_a_whole_body_is_counted():
    host, paper = LocalHost(), item("a", "Paper", text="Opening", body="a/body.json")
    body = Body((Element("Opening " + "filler " * 5000), Element("zeppelin")))
    host.blobs[paper.body] = json.encode(body)
    assert "zeppelin" in stems_of(Shelf([paper], host).understood(), paper.id)


def test_every_vector_has_length_one():
    library_index = Shelf([*on("bread"), item("a", ""), item("b", "🙂")]).understood()
    for vectors in (library_index.vectors, library_index.embed(["", "rye", "한국어"])):
        assert vectors.dtype == np.float32
        np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)


def test_only_the_tables_of_the_librarys_languages_are_fetched():
    english, german = WatchedHost(), WatchedHost()
    Shelf(on(), english)
    Shelf([item("a", "Wie man ein Brot mit Sauerteig backt")], german)
    assert [name for name in english.asked if "tables" in name] == ["tables/english.bin"]
    assert set(german.asked) - set(english.asked) == {"tables/german.bin", "headings/german.txt"}


def test_working_in_blocks_changes_no_vector(monkeypatch):
    library_index, titles = Shelf(on()).understood(), [each.title for each in on()]
    expected = library_index.embed(titles)
    monkeypatch.setattr("shoal.text.space.BLOCK", 50)
    monkeypatch.setattr("shoal.text.scan.BATCH", 300)
    np.testing.assert_allclose(library_index.embed(titles), expected, atol=1e-5)
