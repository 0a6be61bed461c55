import asyncio

from filing import put_filings, put_groups
from shoal.engine.groups.filing import Filing
from shoal.engine.groups.jobs import draw_items
from shoal.engine.organise import organise
from shoal.model.folders import Folder
from shoal.tree.groups import Tree
from topic_library import Shelf, item, on, topic_of

NAMES = {"space": "Astronomy", "money": "Personal finance", "photos": "Photography"}


def typed(**names):
    return {key: Folder(key, name, by_person=True) for key, name in names.items()}


def drawn_by(library, group):
    return [topic_of(key) for key in Tree(library).members(group)]


def organised():
    shelf = Shelf(on())
    asyncio.run(organise(shelf.session, shelf.library))
    shelf.session.library = shelf.library
    return shelf


def draw(shelf, groups):
    put_groups(shelf.library, groups)
    shelf.library.apply(asyncio.run(draw_items(shelf.session, list(groups))))


def test_empty_folders_draw_their_links_and_the_rest_found_their_own_groups():
    shelf = Shelf()
    put_groups(shelf.library, typed(**NAMES))
    shelf.add(on())
    for topic in NAMES:
        topics = drawn_by(shelf.library, topic)
        assert topics.count(topic) > 0.7 * max(len(on(topic)), len(topics))
    home, share = shelf.home(on("bread"))
    assert home not in {*NAMES, ""} and share > 0.8


def test_a_name_without_a_topic_or_without_links_draws_nothing():
    shelf = Shelf()
    put_groups(shelf.library, typed(later="Read later", new="New folder", law="Divorce law"))
    shelf.add(on("bread", "space", "python"))
    assert [drawn_by(shelf.library, group) for group in ("later", "new", "law")] == [[], [], []]


def test_a_new_group_draws_from_shoals_groups_but_not_what_the_person_filed():
    shelf = organised()
    library, kept = shelf.library, on("space")[0].id
    put_filings(library, {kept: Filing(shelf.home(on("history"))[0], "person")})
    cards, tops = dict(library.cards), shelf.tops()
    draw(shelf, typed(space="Astronomy"))
    members = Tree(library).members("space")
    assert drawn_by(library, "space").count("space") > 0.7 * max(len(on("space")), len(members))
    assert kept not in members
    assert library.cards.keys() == cards.keys()
    assert all(library.cards[key] == cards[key] for key, _ in tops.items() & shelf.tops().items())


def test_a_new_subgroup_draws_nothing_from_outside_its_parent():
    shelf = organised()
    bread, _ = shelf.home(on("bread"))
    put_filings(
        shelf.library, {each.id: Filing(shelf.home(on("space"))[0]) for each in on("space")}
    )
    draw(shelf, {"stars": Folder("stars", "Astronomy", bread, by_person=True)})
    assert "space" not in drawn_by(shelf.library, "stars")


def test_a_typed_name_takes_over_shoals_group_of_that_name():
    shelf = organised()
    [old] = [group.id for group in shelf.library.groups.values() if group.name == "Running"]
    members = set(Tree(shelf.library).members(old))
    draw(shelf, typed(mine="running"))
    assert old not in shelf.library.groups
    assert members <= set(Tree(shelf.library).members("mine"))


def test_no_group_of_one_is_left_behind():
    shelf = organised()
    draw(shelf, typed(stars="Astronomy", loaves="Bread baking", camera="Cameras and photos"))
    tree = Tree(shelf.library)
    assert min(tree.size(key) for key, g in shelf.library.groups.items() if not g.by_person) > 2


def test_a_long_name_draws_only_what_all_of_it_is_about():
    subjects = (
        "infection rates",
        "implant wear",
        "robotic alignment",
        "blood loss",
        "hospital costs",
    )
    settings = "in a trial", "in a registry", "at ten years", "in older adults", "in a review"
    papers = [
        item(topic, f"{subject.capitalize()} after knee replacement {setting}")
        for topic, some in (("wanted", ["patient satisfaction"]), ("other", subjects))
        for subject in some
        for setting in settings
    ]
    shelf = Shelf(papers)
    asyncio.run(organise(shelf.session, shelf.library))
    shelf.session.library = shelf.library
    draw(shelf, typed(mine="Patient satisfaction after knee replacement"))
    assert drawn_by(shelf.library, "mine") == ["wanted"] * 5


def test_a_subgroup_of_a_new_group_draws_from_everywhere():
    shelf = organised()
    draw(
        shelf,
        typed(mine="Mine") | {"sky": Folder("sky", "Telescopes and stars", "mine", by_person=True)},
    )
    assert set(drawn_by(shelf.library, "sky")) == {"space"}


def test_a_name_that_no_item_says_draws_by_its_meaning():
    shelf = organised()
    draw(shelf, typed(mine="Night sky stargazing"))
    assert set(drawn_by(shelf.library, "mine")) == {"space"}
