"""Repairs to the folders, from the file that is dropped to the file that goes back."""

import random

import pytest
from msgspec.structs import astuple

from bookmark_trees import BAR, Person, key, paths_of
from messy_bookmarks import links
from shoal.editor.commands.groups import move_items
from shoal.model.proposals import Why
from shoal.tree.open_proposals import repairs
from small_library import present

SKY, FOOD = ["comet", "moon", "galaxy", "nebula"], ["bagel", "rye", "soup", "leek"]
OLD = "Imported From Firefox"


def tidied(tree, *kinds):
    (person := Person(tree)).accept(*kinds)
    return person.export()


def test_an_old_import_goes_and_what_only_it_had_is_kept():
    person = Person([("Sky", SKY), ("Food", FOOD), (OLD, [("Sky", [*SKY[:3], "mars"]), "rye"])])
    assert {(p.why, p.safe) for p in person.proposed()} == {(Why.COPY, True), (Why.REPEAT, True)}
    person.accept()
    assert person.export() == [("Sky", [*SKY, "mars"]), ("Food", FOOD)]


def test_a_copied_subtree_is_merged_whatever_its_folders_are_called():
    original = "Favoriten", [("Himmel", [*SKY, "venus"]), ("Essen", [*FOOD, "kale"])]
    copy = "Alt", [("Sterne", [*SKY, "mars"]), ("Kochen", FOOD)]
    person = Person([original, ("Backup", [copy, "other"])])
    assert [(p.why, p.safe) for p in person.proposed()] == [(Why.COPY, False)]
    person.accept()
    assert person.export() == [
        ("Favoriten", [("Himmel", [*SKY, "venus", "mars"]), ("Essen", [*FOOD, "kale"])]),
        ("Backup", ["other"]),
    ]


@pytest.mark.parametrize("other", [("Photos", ["moon", "lens"]), ("Best", SKY[:2]), (BAR, SKY)])
def test_links_filed_twice_on_purpose_are_left(other):
    assert not repairs(Person([other, ("Sky", [*SKY, "mars", "venus"])]).library)


def test_a_repeat_goes_from_the_same_folder_and_from_a_heap():
    tree = [("Sky", [*SKY, "moon"]), ("Misc", ["comet", "rye"])]
    assert tidied(tree, Why.REPEAT) == [("Sky", SKY), ("Misc", ["rye"])]


def test_a_repeat_with_a_title_of_its_own_needs_a_look():
    assert [p.safe for p in Person([("Sky", [*SKY, "moon=Phases"])]).proposed()] == [False]


def test_empty_folders_go_but_dividers_stay_and_only_the_unnamed_are_safe():
    person = Person([("Sky", [*SKY, ("New folder", [])]), ("———", []), ("Trips", [("Peru", [])])])
    found = {person.store.tree.name(p.subject): (p.gain, p.safe) for p in person.proposed()}
    assert found == {"New folder": (1, True), "Trips": (2, False)}
    person.accept()
    assert person.export() == [("Sky", SKY), ("———", [])]


def test_a_folder_that_was_filled_meanwhile_is_not_removed():
    person = Person([("Sky", SKY), ("Trips", [("Peru", [])])])
    asked = person.proposed(Why.EMPTY)
    person.do(move_items, [key("moon")], person.group("Peru"))
    person.answer(asked)
    assert paths_of(person.export(), "moon") == [("Trips", "Peru")]


@pytest.mark.parametrize(
    ("names", "left"),
    [
        (["old", "2019", "Sky"], ["Sky"]),
        (["Sky", "New folder"], ["Sky"]),
        (["Sky", "Night sky"], ["Night sky"]),
        (["Organ", "Bach"], ["Organ", "Bach"]),
    ],
)
def test_a_chain_is_shortened_where_one_name_says_it_all(names, left):
    tree = SKY
    for name in reversed(names):
        tree = [(name, tree)]
    assert paths_of(tidied([*tree, ("Food", FOOD)]), "moon") == [tuple(left)]


def test_a_folder_of_one_link_is_dissolved_unless_it_names_a_topic():
    tree = [("Sky", [*SKY, ("New folder", ["mars"]), ("Venus", ["clouds"])])]
    exported = tidied(tree, Why.SCATTER)
    assert [paths_of(exported, word) for word in ("mars", "clouds")] == [
        [("Sky",)],
        [("Sky", "Venus")],
    ]


@pytest.mark.parametrize(
    ("one", "other", "topic", "safe"),
    [
        ("Python", "python", "python", [True]),
        ("JavaScript", "JS", "python", [False]),
        ("Recipes", "Recipe", "python", [False]),
        ("Python", "Python (2)", "python", [False]),
        ("Rails", "Rail", "running", []),
        ("Week 1-2", "Week 12", "python", []),
        ("Lesson (1)", "Lesson (2)", "python", []),
    ],
)
def test_twins_have_one_name_or_like_names_and_like_links(one, other, topic, safe):
    person = Person([(one, links("python")[::2]), (other, links(topic)[1::2]), ("Sky", SKY)])
    assert [proposal.safe for proposal in person.proposed(Why.TWIN)] == safe


def test_namesakes_under_two_topics_are_no_twins():
    code = links("python")
    tree = [("Django", ["d", ("Docs", code[::2])]), ("Flask", ["f", ("Docs", code[1::2])])]
    assert not Person(tree).proposed(Why.TWIN)


def test_a_bin_is_emptied_into_the_trash_and_nothing_is_filed_there():
    bread = links("bread")
    person = Person([("Sky", SKY), ("Trash", ["moon", ("Bread", bread[2:])]), *bread[:2]])
    assert not any(proposal.safe for proposal in person.proposed())
    person.accept(Why.BIN)
    exported = person.export()
    assert "Trash" not in str(exported)
    assert paths_of(exported, "moon") == [("Sky",)]
    assert len(person.library.removed) == len(bread) - 2


def test_a_folder_about_trash_is_no_bin():
    assert not Person([("Home", ["sofa", ("Trash", ["bins", "compost"])])]).proposed(Why.BIN)


def test_the_forecast_is_what_accepting_gives():
    mess = [("Misc", ["comet"]), ("New folder", []), (OLD, [("Deep", [("Sky", SKY)])])]
    person = Person([("Sky", SKY), ("Food", FOOD), *mess])
    now, after = astuple(person.forecast())
    assert (astuple(now), astuple(after)) == ((7, 1, 5, 1, 3), (2, 0, 0, 0, 1))
    assert person.forecast(p.key for p in person.proposed(Why.EMPTY)).after.empty == 1
    person.accept()
    assert person.forecast().now == after


def random_tree(chance, depth=0):
    names = ["Sky", "sky", "Food", "Misc", "New folder", "old", OLD, "Trash", "Art", "Art (2)"]
    tree = chance.sample(chance.choice([SKY, FOOD, SKY + FOOD]), chance.choice([0, 0, 1, 3, 4]))
    for _ in range(chance.randint(3, 5) if depth == 0 else chance.randint(0, 3 - depth)):
        tree.append((chance.choice(names), random_tree(chance, depth + 1)))
    return tree


@pytest.mark.parametrize("seed", range(40))
def test_any_answers_lose_no_link_deepen_nothing_and_can_be_undone(seed):
    chance = random.Random(seed)
    person = Person([(BAR, ["wiki", *random_tree(chance, 1)]), *random_tree(chance)])
    before, depth = person.library.copy(), person.forecast().now.depth
    asked = repairs(person.library)
    taken = chance.sample(asked, chance.choice([len(asked), len(asked) // 2]))
    person.answer(taken)
    binned = {before.entries[p.subject].item for p in taken if p.why == Why.BIN}
    assert before.items.keys() - person.library.items.keys() == person.library.removed.keys()
    assert person.library.removed.keys() <= binned
    assert person.forecast().now.depth <= depth
    if taken:
        person.history.undo()
    assert present(person.library) == present(before)
