import tracemalloc
from itertools import product

import pytest

from search_library import understood
from shoal.groups.names.mentions import IN_PASSING, PLAINLY, mentions
from shoal.model.items import Item


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        ("photo editing", {"title": "Editing your photos"}, PLAINLY),
        ("docker", {"title": "Install", "url": "https://a.example/docker/setup"}, IN_PASSING),
        ("number theory", {"text": "The Mach number is high, as wind tunnels and theory show"}, 0),
        ("number theory", {"title": "Number by number"}, 0),
        ("origami", {"text": "A long way in. " * 40 + "Origami"}, 0),
        ("repair after knee injury", {"title": "Knee injury repair"}, PLAINLY),
        ("电影", {"title": "好看的电影"}, PLAINLY),
        ("电影", {"title": "电池的影响"}, 0),
    ],
)
def test_a_name_is_said_if_all_its_words_stand_close_together(name, fields, expected):
    others = [Item("b", "After the theory"), Item("c", "Photo")]
    _, index = understood([Item("a", **{"title": "Notes"} | fields), *others])
    stems = frozenset(index.vocabulary.stem(word) for word in words_of(name))
    assert mentions(index.words, [[stems]]).toarray()[:, 0].tolist() == [expected, 0, 0]


def test_a_word_that_is_in_every_item_and_every_name_fills_no_memory(monkeypatch):
    monkeypatch.setattr("shoal.groups.names.mentions.ANCHORS_AT_ONCE", 100)
    rare = ["zo" + "".join(letters) for letters in product("bdfgkmpt", repeat=3)]
    _, index = understood([Item(word, f"Guitar {word}") for word in rare])
    names = [[frozenset(map(index.vocabulary.stem, ["guitar", word]))] for word in rare]
    tracemalloc.start()
    said = mentions(index.words, names)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert said.column_lengths.tolist() == [1] * len(rare)
    assert peak < 4 * len(rare) ** 2  # a number for each pair of an item and a name


def words_of(name):
    return name.split() if name.isascii() else list(name)
