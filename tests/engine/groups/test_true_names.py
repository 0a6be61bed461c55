"""Every name on an item's path is true of it."""

import asyncio
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from filing import put_filings, put_groups
from shoal.editor.commands.grouping import ban_words
from shoal.engine.groups.filing import Filing
from shoal.engine.groups.namers import evidence_in
from shoal.engine.groups.names import name_choices
from shoal.engine.organise import organise
from shoal.model.folders import Folder
from shoal.model.items import FolderPath
from shoal.tree.groups import Tree
from topic_library import Shelf, item, on

CODE = ["Python", "Java", "Haskell", "Ruby", "Perl", "Scala"]
SPORT = ["Rugby", "Tennis", "Golf", "Cricket", "Baseball"]
PATTERNS = ["On {}", "{} for you", "More {}", "All about {}", "{} again", "Why {}?", "{} now"]
SONGS = ["official music video", "live in concert", "greatest hits album", "acoustic song"]
SONGS += ["new single", "lyrics", "world tour", "remastered song", "duet"]


def about(*subjects):
    return [item(each, pattern.format(each)) for each in subjects for pattern in PATTERNS]


def paths(shelf, items):
    tree = Tree(shelf.library)
    return Counter(tuple(tree.names(tree.group_of(each.id))) for each in items)


def names(shelf):
    return [group.name for group in shelf.library.groups.values()]


def test_topics_lie_under_the_headings_that_are_true_of_them():
    shelf = Shelf(about(*CODE, *SPORT, "Guitar"))
    assert all(paths(shelf, about(name)).keys() == {("Programming", name)} for name in CODE)
    assert all(paths(shelf, about(name)).keys() == {("Sports", name)} for name in SPORT)
    groups = shelf.library.groups
    assert all(g.colour == groups[g.above].colour for g in groups.values() if g.above)


def test_another_singer_stays_above_the_folder_of_one():
    many = [item("music", f"Michael Jackson - {song}") for song in SONGS]
    other = item("music", "Bonnie Tyler - official music video")
    shelf = Shelf([*many, other, *on("guitar", "bread", "space")])
    assert {path[-1] for path in paths(shelf, many)} == {"Michael Jackson"}
    assert [path[-1] for path in paths(shelf, [other])] == ["Music"]


def test_a_later_item_too_goes_only_as_deep_as_is_true():
    many = [item("music", f"Michael Jackson - {song}") for song in SONGS]
    shelf = Shelf([*many, *on()])
    later = [
        item("music", f"{who} - unplugged song") for who in ("Bonnie Tyler", "Michael Jackson")
    ]
    for each in later:
        shelf.add([each])
    assert [next(iter(paths(shelf, [each])))[-1] for each in later] == ["Music", "Michael Jackson"]


@pytest.mark.parametrize(
    ("many", "few"), [("Ethereum", "Bitcoin"), ("Vue", "React"), ("Django", "Python")]
)
def test_no_product_lies_under_its_rival_or_under_a_part_of_itself(many, few):
    both = [item(many, f"{many} or {few}: {n}") for n in ("speed", "cost", "basics")]
    more = [replace(each, id=each.id + "2", title=each.title + " tips") for each in about(many)]
    shelf = Shelf([*about(many, few), *more, *both, *on("bread", "space")])
    assert paths(shelf, about(few)).most_common(1)[0][0][-1] == few
    assert not any(many in path for path in paths(shelf, about(few)))


@pytest.mark.parametrize("seed", range(3))
def test_each_topic_has_one_home_however_the_library_grew(seed):
    items, shelf = [*on(), *about(*CODE, *SPORT)], Shelf()
    random.Random(seed).shuffle(items)
    for start in range(0, len(items), 50):
        shelf.add(items[start : start + 50])
    assert len(set(names(shelf))) == len(names(shelf)) > 10
    assert not any("&" in name or "More" in name for name in names(shelf))


def test_a_new_topic_joins_its_heading_and_moves_nothing_else():
    shelf = Shelf(about(*CODE, *SPORT[1:]))
    groups, filings = dict(shelf.library.groups), dict(shelf.library.filings)
    shelf.add(about("Rugby"))
    assert paths(shelf, about("Rugby")).keys() == {("Sports", "Rugby")}
    assert filings.items() <= shelf.library.filings.items()
    assert all(shelf.library.groups[key].parent == old.parent for key, old in groups.items())


def test_a_library_on_one_subject_has_no_folder_around_it_all():
    shelf = Shelf(about(*CODE, "Docker", "CSS", "MySQL", "Kotlin", "PHP"))
    assert all(
        "Programming" not in path[:-1] for path in paths(shelf, shelf.library.items.values())
    )


def test_a_headings_word_in_another_sense_is_not_that_heading():
    models = "neural networks", "transformers", "a GPU cluster", "language models", "PyTorch models"
    ways = "Training {}", "Faster training of {}"
    links = [item("ml", way.format(model)) for model in models for way in ways]
    shelf = Shelf([*links, *on("bread", "python")])
    evidence = asyncio.run(evidence_in(shelf.session, shelf.understood()))
    said = evidence.use.said.column_lengths
    assert said[evidence.glossary.name("Trains").heading] == 0
    assert said[evidence.glossary.name("Python").heading] > 0
    assert all(path and not {"Trains", "Vehicles"} & set(path) for path in paths(shelf, links))


def test_papers_on_one_subject_are_divided_by_their_own_terms():
    chance = random.Random(1)
    common = (
        "knee arthroplasty patients surgery implant femur tibia clinical joint surgeons outcome"
    )
    terms = ["image registration", "ligament balancing", "wound infection", "gait analysis"]

    def paper(term, n):
        first, second = (" ".join(chance.sample(common.split(), 5)) for _ in range(2))
        return item(
            term,
            f"{term} in {chance.choice(common.split())} {n}",
            text=f"{first}. The {term}. {second}",
        )

    papers = {term: [paper(term, n) for n in range(15)] for term in terms}
    shelf = Shelf([each for some in papers.values() for each in some])
    assert all(paths(shelf, some).keys() == {(t.capitalize(),)} for t, some in papers.items())


def test_an_old_folders_name_is_only_over_what_was_in_it():
    was_in = (FolderPath(("Things for Ada",)),)
    hers = [replace(each, was_in=was_in) for each in on("space")[:14]]
    shelf = Shelf([*hers, *on("space")[14:], *on("bread", "money")])
    assert sum(n for path, n in paths(shelf, hers).items() if "Things for Ada" in path) > 7
    assert not any("Things for Ada" in path for path in paths(shelf, on("space")[14:]))


def test_headings_are_in_the_main_language_alone():
    dishes = "Suppe", "Kuchen", "Salat", "Brot", "Nudeln", "Braten", "Gemüse", "Torte"
    german = [item("de", f"Ein Rezept für {dish} und wie man es kocht") for dish in dishes]
    shelf = Shelf([*german, *on("space", "money")])
    assert {path[-1] for path in paths(shelf, german)} <= {"Recipes", "Food"}


def test_a_group_with_a_banned_name_gets_another_true_one():
    shelf = Shelf(about(*CODE, *SPORT))
    asyncio.run(organise(shelf.session, shelf.library))
    shelf.library.apply(ban_words(shelf.library, ["golf", "sports"]))
    asyncio.run(organise(shelf.session, shelf.library))
    assert all(names(shelf))
    assert not {"Golf", "Sports"} & set(names(shelf))
    assert {path[-1] for path in paths(shelf, about("Rugby"))} == {"Rugby"}
    assert not {name for path in paths(shelf, about("Golf")) for name in path} & {*SPORT, *CODE}


def filed_as(**members):
    shelf = Shelf()
    put_groups(shelf.library, {name: Folder(name, name, by_person=True) for name in members})
    for name, items in members.items():
        shelf.library.items.update({each.id: each for each in items})
        put_filings(shelf.library, {each.id: Filing(name, "person") for each in items})
    shelf.session.library = shelf.library
    return shelf


def test_rename_offers_five_names_that_are_free():
    shelf = filed_as(Baking=on("bread"), Recipes=about("Recipes"))
    offered = asyncio.run(name_choices(shelf.session, "Baking"))
    assert len(set(offered)) == 5
    assert not {"Baking", "Recipes"} & set(offered)
    assert asyncio.run(name_choices(shelf.session, "gone")) == []
