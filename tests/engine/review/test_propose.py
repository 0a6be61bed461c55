"""Proposals about single links, on a tree of real titles."""

import pytest

from bookmark_trees import BAR, Person, key, paths_of
from messy_bookmarks import MESSY, STRAY, links, topic_at
from shoal.editor.commands.groups import move_items, rename
from shoal.engine.groups.filing import Filing, filed
from shoal.engine.review.credence import Move, credible
from shoal.model.proposals import Proposal, Why


@pytest.fixture
def person():
    return Person(MESSY)


def homes(person):
    tree = person.store.tree
    return {item.url: tree.names(tree.group_of(k)) for k, item in person.library.items.items()}


def safe(person):
    return [proposal for proposal in person.proposed() if proposal.safe]


def test_an_import_proposes_each_repair_and_makes_none(person):
    tree, stray = person.store.tree, key(STRAY.partition("=")[0])
    assert [(p.subject, tree.name(p.target)) for p in person.proposed(Why.STRAY)] == [
        (stray, "Space")
    ]
    assert tree.name(tree.group_of(stray)) == "Bread"
    (twin,) = person.proposed(Why.TWIN)
    assert (tree.name(twin.subject), tree.name(twin.target)) == ("garden", "Garden")
    assert {tree.name(p.source) for p in person.proposed(Why.HEAP)} == {"Misc", "New folder"}
    assert len(person.proposed(Why.DUPLICATE)) == len(person.proposed(Why.JUNK)) == 1


def test_accept_all_sorts_the_heap_but_leaves_what_the_person_meant(person):
    before = homes(person)
    person.answer(safe(person))
    after = homes(person)
    assert [url[-1] for url in before.keys() - after.keys()] == ["/"]
    moved = {url for url in after if after[url] != before[url]}
    assert {before[url][0] for url in moved} == {"Misc", "garden"}
    assert all(after[url][0].lower() == topic_at(url) for url in moved)


def test_after_accept_all_nothing_safe_is_left(person):
    person.answer(safe(person))
    assert not safe(person)
    person.look_again()
    assert not safe(person)
    person.drop(MESSY)
    assert not safe(person)


def test_a_topic_that_has_no_folder_gets_one_beside_its_heap(person):
    before = homes(person)
    person.accept(Why.HEAP)
    money = [path for url, path in homes(person).items() if "/4" in url]
    assert sum(path not in before.values() for path in money) > len(money) / 2
    assert {len(path) for path in money} == {1}


@pytest.mark.parametrize("name", ["Telescope", "Space"])
def test_a_link_is_no_stray_under_a_name_that_is_true_of_it(name):
    sky = [link for link in links("space") if link != STRAY]
    tree = [(name, [("Mine", [*links("bread"), STRAY])]), ("Astronomy", sky)]
    assert not Person([*tree, ("Python", links("python"))]).proposed(Why.STRAY)


def test_a_link_is_no_stray_where_the_other_name_is_not_true_of_it():
    sky = [link for link in links("space") if link != STRAY]
    tree = [("Bread", [*links("bread"), STRAY]), ("Knitting", sky), ("Python", links("python"))]
    assert not Person(tree).proposed(Why.STRAY)


@pytest.mark.parametrize(("usual", "count"), [(2, 2), (1, 7), (0, 12)])
def test_less_clear_moves_are_proposed_only_where_unusually_many_are_clear(usual, count):
    moves = [Move(Proposal(Why.STRAY, str(n)), -n, n >= 28) for n in range(30)]
    assert [int(p.subject) for p in credible(moves, usual)] == [28, 29, *range(count - 2)]


def test_refusals_outlast_a_second_import_and_a_fresh_look(person):
    for _ in range(2):  # a refusal uncovers any second proposal about the same link
        person.answer([], person.proposed())
        person.look_again()
    person.drop(MESSY)
    person.look_again()
    assert person.proposed() == []


def test_a_link_that_was_moved_by_hand_is_no_stray(person):
    bagel = key(links("bread", 8)[0].partition("=")[0])
    person.do(move_items, [bagel], person.group("Space"))
    person.look_again()
    assert bagel not in {proposal.subject for proposal in person.proposed()}


def test_accepted_moves_teach_where_the_rest_should_go(person):
    money = [p for p in person.proposed(Why.HEAP) if p.path and "/4" in url_of(person, p)]
    taught, unsorted = money[3:], [proposal.subject for proposal in money[:3]]
    person.store.commit(filed(person.library, dict.fromkeys(unsorted, Filing())))
    person.answer(taught)
    person.look_again()
    made = {person.store.tree.group_of(proposal.subject) for proposal in taught}
    guesses = [p.target for p in person.proposed(Why.DOUBTFUL) if p.subject in unsorted]
    assert len(guesses) == 3
    assert set(guesses) <= made


def url_of(person, proposal):
    return person.library.items[proposal.subject].url


def test_accept_all_does_not_undo_a_name_given_since(person):
    for old, new in (("New folder", "Strings"), ("Misc", "Keep these"), ("garden", "Balcony")):
        person.do(rename, person.group(old), new)
    assert {proposal.why for proposal in safe(person)} == {Why.DUPLICATE}


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (["a=Rye", ("Bread", ["a/=Rye", "b"])], [("Bread",)]),
        ([(BAR, ["a/=Rye"]), ("Bread", ["a=Rye", "b"])], [(BAR,), ("Bread",)]),
        ([("Flour", ["a/=Rye", "c"]), ("Bread", ["a=Rye", "b"])], [("Bread",), ("Flour",)]),
    ],
)
def test_a_merged_duplicate_is_exported_in_every_folder_that_had_a_copy(tree, expected):
    (person := Person(tree)).accept(Why.DUPLICATE)
    exported = person.export()
    assert (sorted(paths_of(exported, "a")), paths_of(exported, "a/")) == (expected, [])
