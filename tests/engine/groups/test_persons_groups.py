"""What the person does to a group holds through Re-cluster, and makes no dump of it."""

import asyncio
from collections import Counter
from functools import partial

import pytest
from msgspec.structs import replace

from bookmark_trees import Person
from local_host import LocalHost
from shoal.bench.inputs import LabelledLink, bookmark_file
from shoal.editor.commands import group_details, groups
from shoal.editor.commands.cards import put_cards
from shoal.editor.commands.grouping import ban_words, lift_all
from shoal.engine.organise import organise_after
from shoal.engine.session import Session
from shoal.model.folders import TOP
from shoal.model.library import Changes
from shoal.tree.groups import Tree
from topic_library import on, topic_of


class Sorted:
    def __init__(self, items):
        self.session = Session(LocalHost())
        self.library = self.session.library
        self.add(items)

    def do(self, command):
        self.library.apply(asyncio.run(organise_after(self.session, command(self.library))))

    def add(self, items):
        self.do(lambda _: Changes(items={each.id: each for each in items}))

    def named(self, name):
        return next((g.id for g in self.library.groups.values() if g.name == name), None)

    def topics_in(self, group):
        """Of more than one item: a title on photographing the stars has two."""
        counts = Counter(map(topic_of, Tree(self.library).members(group)))
        return {topic for topic, count in counts.items() if count > 1}


@pytest.mark.parametrize(
    "edit",
    [
        partial(groups.rename, name="Pics"),
        partial(group_details.leave_out, is_left_out=True),
        partial(group_details.write_note, note="For the club"),
    ],
)
def test_a_group_that_the_person_has_touched_takes_in_no_other_topic(edit):
    world = Sorted(on())
    group = world.named("Photography")
    world.do(partial(edit, group_id=group))
    for _ in range(2):
        world.do(lift_all)
        assert world.topics_in(group) == {"photos"}
        assert len(Tree(world.library).children[TOP]) >= 10


def test_a_renamed_group_is_still_the_home_of_its_topic():
    world = Sorted([*on("photos")[:10], *on("bread", "space", "money")])
    group = world.named("Photography")
    world.do(partial(groups.rename, group_id=group, name="Zorblat"))
    world.add(on("photos")[10:])
    world.do(lift_all)
    assert world.named("Photography") is None
    assert Tree(world.library).size(group) >= len(on("photos")) - 2


def test_a_group_that_was_merged_away_does_not_return():
    world = Sorted(on())
    target = world.named("Fitness")
    world.do(partial(groups.merge, source=world.named("Running"), target=target))
    world.do(partial(groups.merge, source=world.named("Photography"), target=target))
    world.do(lift_all)
    assert world.named("Running") is world.named("Photography") is None
    assert world.topics_in(target) == {"running", "photos"}


def test_move_up_leaves_the_siblings_to_shoal_and_their_order_to_the_person():
    def order():
        tree = Tree(world.library)
        return list(map(tree.name, tree.children[TOP]))

    world = Sorted(on())
    world.do(partial(group_details.shift, group_id=world.named("Photography"), step=-1))
    moved = order()
    assert [g.name for g in world.library.groups.values() if g.by_person] == ["Photography"]
    world.do(lift_all)
    assert order() == moved
    world.do(partial(ban_words, words=["gardening"]))
    assert "Gardening" not in order()


def links(items):
    found = [LabelledLink(f"https://a.example/{each.id[:16]}", each.title) for each in items]
    return bookmark_file(found)[1].decode()


def test_an_import_says_which_earlier_items_it_filed_and_spares_a_card_placed_by_hand():
    guitar = on("guitar")
    person = Person(links([*on("bread", "space", "money"), *guitar[:2]]))
    library = person.library
    moved, left = (
        key for key, each in library.items.items() if each.title in {g.title for g in guitar}
    )
    assert library.filings[moved].group == library.filings[left].group == ""
    person.store.commit(put_cards(library, "", {moved: replace(library.cards[moved], x=-900)}))
    card = library.cards[moved]
    report = person.drop(links(guitar[2:]), "more.html")
    assert (library.cards[moved], library.filings[moved].group) == (card, "")
    assert library.filings[left].group
    assert any("unsorted or doubtful" in remark for remark in report.remarks)
