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


def words_of(name):
    return name.split() if name.isascii() else list(name)
