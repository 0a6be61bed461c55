from collections import Counter

import pytest
from msgspec.structs import replace

from shoal.engine.groups.assign import file_into, group_under
from shoal.engine.groups.suggestions import followers, likeliest
from shoal.model.groups import UNSORTED, Filing, Group
from shoal.model.items import Folder
from shoal.model.tree import Tree
from topic_library import SITES, Shelf, item, on, topic_of


@pytest.fixture
def shelf():
    """Every other item is in a folder and a group named for its topic; the rest are unsorted."""
    filed = [replace(each, folders=(Folder((topic_of(each.id),)),)) for each in on()[::2]]
    shelf = Shelf(filed + on()[1::2])
    shelf.library.groups = {topic: Group(topic, topic) for topic in SITES}
    shelf.library.filings = dict.fromkeys(shelf.library.items, Filing(UNSORTED))
    shelf.library.filings.update({each.id: Filing(topic_of(each.id)) for each in filed})
    return shelf


LOOSE = [each.id for each in on()[1::2]]


def test_loose_items_are_filed_in_the_kept_folders(shelf):
    changes = file_into(shelf.understood(), shelf.library, LOOSE, SITES)
    assert not changes.groups
    assert sorted(changes.filings) == sorted(LOOSE)
    assert sum(changes.filings[key].group == topic_of(key) for key in LOOSE) > 0.9 * len(LOOSE)


@pytest.mark.parametrize(
    ("offered", "used"), [(["bread", "space"], ["bread", "space", UNSORTED]), ([], [UNSORTED])]
)
def test_only_the_groups_offered_are_used(shelf, offered, used):
    changes = file_into(shelf.understood(), shelf.library, LOOSE, offered)
    assert {filing.group for filing in changes.filings.values()} == set(used)


def test_the_right_group_is_among_the_best_three(shelf):
    found = likeliest(shelf.understood(), shelf.library, LOOSE)
    best = {key: [group for group, _ in groups] for key, groups in found.items()}
    assert all(1 <= len(set(groups)) == len(groups) <= 3 for groups in best.values())
    assert sum(topic_of(key) in best[key] for key in LOOSE) > 0.96 * len(LOOSE)


def test_an_item_does_not_vouch_for_the_group_it_is_in(shelf):
    misfiled = on("space")[0].id
    shelf.library.filings[misfiled] = Filing("bread")
    assert likeliest(shelf.understood(), shelf.library, [misfiled])[misfiled][0][0] == "space"


def test_items_like_the_moved_ones_are_proposed_but_not_what_the_person_filed(shelf):
    filings, guitar = shelf.library.filings, [each.id for each in on("guitar")]
    filings.update({each.id: Filing("history") for each in on("guitar", "history")})
    filings.update(dict.fromkeys(guitar[:4], Filing("guitar", by_person=True)))
    proposed = followers(shelf.understood(), shelf.library, guitar[:4], "guitar")
    assert len(proposed) >= 8
    assert set(proposed) <= set(guitar[4:])
    filings[proposed[0]] = Filing("history", by_person=True)
    assert followers(shelf.understood(), shelf.library, guitar[:4], "guitar") == proposed[1:]


def test_a_split_follows_the_topics(shelf):
    ids = [each.id for each in on("bread", "space")]
    changes = group_under(shelf.understood(), shelf.library, ids, "bread")
    assert [group.parent for group in changes.groups.values()].count("bread") == 2
    shelf.library.apply(changes)
    paths = Tree(shelf.library).paths
    pairs = Counter((topic_of(key), paths[changes.filings[key].group][1]) for key in ids)
    assert sum(count for _, count in pairs.most_common(2)) >= 0.95 * len(ids)


@pytest.mark.parametrize(
    "items",
    [
        on("bread"),
        on("bread")[:2],
        [replace(item("a", title), id=f"{n}-a") for n, title in enumerate(["Rye bread"] * 9)],
        [item("a", "Untitled"), item("a", "404")],
    ],
)
def test_a_split_always_gives_two_parts_or_more(items):
    shelf = Shelf(items + on("space"))
    parent, _ = shelf.home(on("space"))
    changes = group_under(shelf.understood(), shelf.library, [each.id for each in items], parent)
    assert len(changes.groups) >= 2
    assert {filing.group for filing in changes.filings.values()} == set(changes.groups)
