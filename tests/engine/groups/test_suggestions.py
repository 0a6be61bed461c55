import pytest
from msgspec.structs import replace

from filing import put_filings, put_groups
from shoal.engine.groups.classify import GroupClassifier, filed_items
from shoal.engine.groups.filing import Filing
from shoal.engine.groups.suggestions import followers, likeliest
from shoal.model.folders import UNSORTED, Folder
from shoal.model.items import FolderPath
from topic_library import SITES, Shelf, on, topic_of


@pytest.fixture
def shelf():
    """Every other item is in a folder and a group named for its topic; the rest are unsorted."""
    filed = [replace(each, was_in=(FolderPath((topic_of(each.id),)),)) for each in on()[::2]]
    shelf = Shelf(filed + on()[1::2])
    put_groups(shelf.library, {topic: Folder(topic, topic) for topic in SITES})
    put_filings(shelf.library, dict.fromkeys(shelf.library.items, Filing(UNSORTED)))
    put_filings(shelf.library, {each.id: Filing(topic_of(each.id)) for each in filed})
    return shelf


LOOSE = [each.id for each in on()[1::2]]


def test_loose_items_are_filed_in_the_kept_folders(shelf):
    classifier = GroupClassifier(shelf.understood(), shelf.library, filed_items(shelf.library))
    filings = classifier.filings(LOOSE)
    assert sum(filings[key].group == topic_of(key) for key in LOOSE) > 0.9 * len(LOOSE)


def test_the_right_group_is_among_the_best_three(shelf):
    found = likeliest(shelf.understood(), shelf.library, LOOSE)
    best = {key: [guess.group for guess in guesses] for key, guesses in found.items()}
    assert all(1 <= len(set(groups)) == len(groups) <= 3 for groups in best.values())
    assert sum(topic_of(key) in best[key] for key in LOOSE) > 0.96 * len(LOOSE)


def test_an_item_does_not_vouch_for_the_group_it_is_in(shelf):
    misfiled = on("space")[0].id
    put_filings(shelf.library, {misfiled: Filing("bread")})
    assert likeliest(shelf.understood(), shelf.library, [misfiled])[misfiled][0][0] == "space"


def test_items_like_the_moved_ones_are_proposed_but_not_what_the_person_filed(shelf):
    guitar = [each.id for each in on("guitar")]
    put_filings(shelf.library, {each.id: Filing("history") for each in on("guitar", "history")})
    put_filings(shelf.library, dict.fromkeys(guitar[:4], Filing("guitar", "person")))
    proposed = followers(shelf.understood(), shelf.library, guitar[:4], "guitar")
    assert len(proposed) >= 8
    assert set(proposed) <= set(guitar[4:])
    put_filings(shelf.library, {proposed[0]: Filing("history", "person")})
    assert followers(shelf.understood(), shelf.library, guitar[:4], "guitar") == proposed[1:]
