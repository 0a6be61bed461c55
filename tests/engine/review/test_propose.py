import asyncio
from collections import Counter

import pytest

from bookmark_trees import BAR, Person, key, paths_of
from messy_bookmarks import MESSY, STRAY, TOPICS, links, topic_at
from shoal.editor.commands.groups import move_items, rename
from shoal.editor.commands.proposals import accept, refuse
from shoal.engine.groups.filing import Filing, filed
from shoal.engine.review.handlers import propose_afresh
from shoal.model.proposals import Why
from shoal.tree.open_proposals import open_proposals


@pytest.fixture
def person():
    return Person(MESSY)


def proposed(person, why):
    return [proposal for proposal in open_proposals(person.library) if proposal.why == why]


def look_again(person):
    person.store.commit(asyncio.run(propose_afresh(person._session, True)))


def homes(person):
    tree = person.store.tree
    return {item.url: tree.names(tree.group_of(k)) for k, item in person.library.items.items()}


def test_an_import_proposes_each_repair_and_makes_none(person):
    tree, stray = person.store.tree, key(STRAY.partition("=")[0])
    assert [tree.name(p.target) for p in proposed(person, Why.STRAY) if p.subject == stray] == [
        "Space"
    ]
    assert tree.name(tree.group_of(stray)) == "Bread"
    (twin,), (vague,) = proposed(person, Why.TWIN), proposed(person, Why.VAGUE)
    assert (tree.name(twin.subject), tree.name(twin.target)) == ("garden", "Garden")
    assert tree.name(vague.subject) == "New folder"
    assert any(word in vague.name.lower() for word in ("guitar", "music", "chord"))
    assert {tree.name(p.source) for p in proposed(person, Why.HEAP)} == {"Misc", "Read later"}
    assert len(proposed(person, Why.DUPLICATE)) == len(proposed(person, Why.JUNK)) == 1


def test_accept_all_empties_the_heap_but_leaves_what_the_person_meant(person):
    before = homes(person)
    person.do(accept, [p for p in open_proposals(person.library) if p.safe], 1)
    after = homes(person)
    assert [url[-1] for url in before.keys() - after.keys()] == ["/"]
    moved = {url for url in after if after[url] != before[url]}
    assert {before[url][0] for url in moved} == {"Misc", "garden", "New folder"}
    sorted_out = [url for url in moved if before[url] == ["Misc"]]
    assert len(sorted_out) > sum(path == ["Misc"] for path in before.values()) / 2
    topics = Counter((after[url][0], topic_at(url)) for url in sorted_out)
    assert topics["Bread", "bread"] >= 6
    assert (
        sum(
            n
            for (name, topic), n in topics.items()
            if topic == "money" and [name] in before.values()
        )
        <= 2
    )


def test_refusals_outlast_a_second_import_and_a_fresh_look(person):
    person.do(refuse, open_proposals(person.library))
    look_again(person)
    hidden = open_proposals(person.library)  # second proposals about the same links
    person.do(refuse, hidden)
    person.drop(MESSY)
    look_again(person)
    assert open_proposals(person.library) == []


def test_a_link_that_was_moved_by_hand_is_no_stray(person):
    bagel = key(links("bread", 8)[0].partition("=")[0])
    person.do(move_items, [bagel], person.group("Space"))
    look_again(person)
    assert bagel not in {proposal.subject for proposal in open_proposals(person.library)}


def test_accepted_moves_teach_where_the_rest_should_go(person):
    money = [p for p in proposed(person, Why.HEAP) if p.path]
    taught, unsorted = money[3:], [proposal.subject for proposal in money[:3]]
    person.store.commit(filed(person.library, dict.fromkeys(unsorted, Filing())))
    person.do(accept, taught, 1)
    look_again(person)
    made = {person.store.tree.group_of(proposal.subject) for proposal in taught}
    guesses = [p.target for p in proposed(person, Why.DOUBTFUL) if p.subject in unsorted]
    assert len(guesses) == 3
    assert set(guesses) <= made


def test_a_long_folder_is_split_inside_itself():
    hobbies = [link for topic in ("bread", "garden", "guitar", "running") for link in links(topic)]
    person = Person([("Hobbies", hobbies), ("Code", links("python")), ("Sky", links("space"))])
    before = homes(person)
    look_again(person)
    person.do(accept, proposed(person, Why.OVERGROWN), 1)
    after = homes(person)
    assert all(after[url][:1] == path for url, path in before.items())
    assert len({path[1] for path in after.values() if path[1:]}) > 1


def test_many_top_folders_are_gathered_under_areas():
    fives = {f"{topic} {n}": links(topic, n, n + 5) for topic in TOPICS for n in (0, 5, 10)}
    person = Person(list(fives.items()))
    look_again(person)
    person.do(accept, proposed(person, Why.AREA), 1)
    paths = {path[-1]: path for path in homes(person).values()}
    assert paths.keys() == fives.keys()
    assert len({path[0] for path in paths.values()}) < len(fives) * 2 / 3
    assert paths["python 0"][0] == paths["python 5"][0] != paths["bread 0"][0]


def test_a_folder_named_by_a_letter_is_offered_its_topic():
    person = Person([("P", links("python")), ("Bread", links("bread")), ("Sky", links("space"))])
    look_again(person)
    assert [(p.name[0], p.safe) for p in proposed(person, Why.VAGUE)] == [("P", False)]


def test_accept_all_does_not_undo_a_name_given_since(person):
    for old, new in (("New folder", "Strings"), ("Misc", "Keep these"), ("garden", "Balcony")):
        person.do(rename, person.group(old), new)
    assert {p.why for p in open_proposals(person.library) if p.safe} == {Why.DUPLICATE}


def test_namesakes_on_and_off_the_toolbar_are_not_merged_without_a_look():
    person = Person([(BAR, [("Work", links("python", 0, 5))]), ("Work", links("python", 5, 12))])
    assert [proposal.safe for proposal in proposed(person, Why.TWIN)] == [False]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (["a=Rye", ("Bread", ["a/=Rye", "b"])], [("Bread",)]),
        ([(BAR, ["a/=Rye"]), ("Bread", ["a=Rye", "b"])], [(BAR,), ("Bread",)]),
        ([("Flour", ["a/=Rye", "c"]), ("Bread", ["a=Rye", "b"])], [("Bread",), ("Flour",)]),
    ],
)
def test_a_merged_duplicate_is_exported_in_every_folder_that_had_a_copy(tree, expected):
    person = Person(tree)
    person.do(accept, proposed(person, Why.DUPLICATE), 1)
    exported = person.export()
    assert (sorted(paths_of(exported, "a")), paths_of(exported, "a/")) == (expected, [])
