"""How naming shapes the tree: areas, strays, groups without a name, and names that are outgrown."""

import asyncio

from msgspec.structs import replace

from filing import filing_of, put_filings, put_groups
from search_library import understood
from shoal.engine.groups.areas import areas_over
from shoal.engine.groups.filing import Filing
from shoal.engine.groups.names import name_choices, name_groups
from shoal.model.folders import TOP, UNSORTED, Folder
from shoal.model.items import Item
from shoal.tree.groups import Tree

CODE = ["Python", "Java", "Haskell", "Ruby", "Perl", "Scala"]
SPORT = ["Rugby", "Tennis", "Golf", "Cricket", "Baseball"]
OTHER = ["Guitar", "Gardening", "Astronomy"]
PATTERNS = ["On {}", "{} for you", "More {}", "All about {}", "{} again", "Why {}?"]
NOISE = ["Zorblat", "Quenfil", "Marvok", "Tuldrip", "Xanthrel", "Wobnik"]


def on(subject, copies=1):
    return [pattern.format(subject) for pattern in PATTERNS] * copies


def library_of(members, groups=(), old=()):
    """A session, its index and a draft. The session's library has the filings of `old` groups."""
    titles = {f"{key}-{n:03}": (key, t) for key in members for n, t in enumerate(members[key])}
    session, index = understood([Item(key, title) for key, (_, title) in titles.items()])
    draft = session.library.copy()
    put_groups(draft, {key: Folder(key) for key in members} | {group.id: group for group in groups})
    put_filings(draft, {key: Filing(group) for key, (group, _) in titles.items()})
    put_filings(
        session.library, {k: Filing(f.group) for k, f in draft.filings.items() if f.group in old}
    )
    return session, index, draft


def arranged(members, groups=(), old=(), **options):
    """The library after naming, and the path of names to each set's first item."""
    session, index, draft = library_of(members, groups, old)
    draft.apply(asyncio.run(name_groups(session, index, draft, **options)))
    tree = Tree(draft)
    return draft, {key: tree.names(tree.group_of(f"{key}-000")) for key in members}


def test_many_topics_are_gathered_into_everyday_areas():
    library, paths = arranged({name: on(name) for name in CODE + SPORT + OTHER})
    assert all(paths[name] == ["Programming", name] for name in CODE)
    assert all(paths[name] == ["Sports", name] for name in SPORT)
    assert all(paths[name] == [name] for name in OTHER)
    groups = library.groups
    assert {g.name for g in groups.values() if g.is_area} == {"Programming", "Sports"}
    assert all(g.colour == groups[g.above].colour for g in groups.values() if g.above)


def test_no_area_is_made_over_what_is_mostly_one_topic():
    members = {name: on(name) for name in [*CODE, *OTHER, "Tennis"]} | {"Golf": on("Golf", 4)}
    _, paths = arranged(members)
    assert (paths["Python"], paths["Golf"]) == (["Programming", "Python"], ["Golf"])


def test_a_few_topics_need_no_areas():
    _, paths = arranged({name: on(name) for name in CODE[:2] + SPORT[:2]})
    assert all(path == [name] for name, path in paths.items())


def test_a_library_on_one_subject_has_no_area_around_it():
    subjects = [*CODE, "Docker", "Git", "CSS", "MySQL", "Kotlin", "PHP"]
    _, paths = arranged({name: on(name) for name in subjects})
    assert all("Programming" not in path for path in paths.values())


def test_no_level_is_longer_than_a_screen_even_where_no_heading_fits():
    names = [first + last for first in NOISE for last in ("ax", "ium", "ork", "ette", "und", "ig")]
    library, paths = arranged({name: on(name) for name in names})
    assert max(map(len, Tree(library).children.values())) <= 16
    assert all(path[-1] == name for name, path in paths.items())


def test_a_new_topic_joins_its_area_and_moves_nothing_else():
    members = {name: on(name) for name in CODE + SPORT + OTHER}
    area = Folder("area", "Sports", is_area=True, named_size=24)
    settled = [Folder(n, n, "area" if n in SPORT else TOP, named_size=6) for n in members]
    settled = [group for group in settled if group.id != "Rugby"]
    library, paths = arranged(members, [area, *settled], set(members) - {"Rugby"})
    assert paths["Rugby"] == ["Sports", "Rugby"]
    assert all(library.groups[group.id] == group for group in settled)


def test_the_persons_folders_never_move():
    members = {name: on(name) for name in CODE + SPORT + OTHER + NOISE}
    folders = [Folder(name, name, by_person=True) for name in members if name != "Guitar"]
    library, _ = arranged(members, folders)
    assert all(library.groups[folder.id] == folder for folder in folders)


def test_a_group_of_all_sports_is_not_named_for_one():
    mixed = [title for name in SPORT for title in on(name)[:2]] + on("Rugby")[2:4]
    assert arranged({"it": mixed, "beside": on("Python")})[1]["it"] == ["Sports"]


def test_a_subgroup_that_its_parents_name_is_untrue_of_moves_out():
    members = {"top": on("Python", 3), "a": on("Django"), "b": on("Gardening"), "c": on("Golf")}
    _, paths = arranged(members, [Folder("a", parent="top"), Folder("b", parent="top")])
    assert paths["a"] == ["Python", "Django"]
    assert paths["b"] == ["Gardening"]


def test_items_of_which_no_name_is_true_are_left_unsorted():
    members = {"heap": NOISE, "golf": on("Golf")}
    library, _ = arranged(members)
    assert library.groups.keys() == {"golf"}
    assert filing_of(library, "heap-000") == Filing(UNSORTED)
    assert arranged(members, keeps_shape=True)[1]["heap"]


def test_a_name_that_the_group_has_outgrown_is_replaced_unless_it_is_the_persons():
    members = {"it": on("Rugby") + on("Gardening", 5), "beside": on("Python")}
    group, other = Folder("it", "Rugby", named_size=6), Folder("beside", "Python", named_size=6)
    assert arranged(members, [group, other])[1]["it"] == ["Gardening"]
    assert arranged(members, [replace(group, by_person=True), other])[1]["it"] == ["Rugby"]


def test_a_name_that_is_still_true_outlasts_growth():
    groups = [Folder("it", "Sports", named_size=6), Folder("beside", "Python", named_size=6)]
    assert arranged({"it": on("Rugby", 5), "beside": on("Python")}, groups)[1]["it"] == ["Sports"]


def test_rename_offers_five_names_that_are_free():
    titles = ["Sourdough bread with rye flour", "Baking rye bread", "A cake recipe with flour"] * 3
    members = {"it": titles, "beside": on("Recipes")}
    session, _, draft = library_of(members, [Folder("it", "Baking"), Folder("beside", "Recipes")])
    session.library = draft
    names = asyncio.run(name_choices(session, "it"))
    assert len(set(names)) == 5
    assert not {"Baking", "Recipes"} & set(names)
    assert asyncio.run(name_choices(session, "gone")) == []


def test_areas_are_found_over_the_persons_folders():
    members = {name: on(name) for name in CODE[:3] + SPORT[:2] + OTHER[:1]}
    session, index, draft = library_of(members, [Folder(n, n, by_person=True) for n in members])
    found = asyncio.run(areas_over(session, index, draft, list(members)))
    assert found == {"Programming": CODE[:3], "Sports": SPORT[:2]}
