import asyncio

import pytest
from msgspec.structs import replace

from local_host import LocalHost
from shoal.editor.commands.grouping import lift_all
from shoal.engine.groups.jobs import split_group
from shoal.engine.organise import organise_after
from shoal.engine.session import Session
from shoal.model.errors import RefusalError
from shoal.model.folders import Entry, Folder
from shoal.model.library import Changes
from shoal.tree.groups import Tree
from topic_library import item, on, topic_of


def session_with(groups, members):
    session = Session(LocalHost())
    changes = Changes(folders={group.id: group for group in groups})
    for group, items in members.items():
        changes.items.update({each.id: each for each in items})
        changes.entries.update({each.id: Entry(each.id, each.id, group) for each in items})
    session.library.apply(asyncio.run(organise_after(session, changes)))
    return session


def test_a_few_named_parts_go_inside_the_group_and_the_persons_subgroup_stays():
    groups = [
        Folder("all", "Hobbies", by_person=True),
        Folder("own", "Oven", "all", by_person=True),
    ]
    session = session_with(groups, {"all": on("space", "guitar", "garden"), "own": on("bread")})
    library = session.library
    library.apply(asyncio.run(split_group(session, "all")))
    tree = Tree(library)
    assert tree.children[""] == ["all"]
    assert {topic_of(key) for key in tree.members("own")} == {"bread"}
    assert len(tree.children["all"]) == 4
    assert all(group.name for group in library.groups.values())

    filings = dict(library.filings)
    library.apply(asyncio.run(organise_after(session, lift_all(library))))
    assert library.filings == filings


@pytest.mark.parametrize("group", ["one", "gone"])
def test_what_cannot_be_split_is_refused(group):
    session = session_with([Folder("one", "Bread")], {"one": on("bread")[:1]})
    with pytest.raises(RefusalError):
        asyncio.run(split_group(session, group))


def test_a_group_whose_parts_have_no_names_is_left_whole():
    same = [replace(item("a", "Rye bread"), id=f"{n}-a") for n in range(9)]
    session = session_with([Folder("one", "Bread")], {"one": same})
    with pytest.raises(RefusalError, match="No part"):
        asyncio.run(split_group(session, "one"))


def test_a_part_may_have_the_name_of_a_subgroup_that_it_replaces():
    session = session_with([Folder("all", "Mine")], {"all": on("space", "guitar", "garden")})
    library = session.library
    for _ in range(2):
        shoals = {g.id: replace(g, by_person=False) for g in library.groups.values() if g.above}
        library.apply(Changes(folders=shoals))
        library.apply(asyncio.run(split_group(session, "all")))
        assert len(Tree(library).children["all"]) == 3
        assert Tree(library).size("all") == len(library.items)


def test_no_part_of_a_topic_is_as_broad_as_a_top_heading():
    session = session_with([Folder("all", "Programming")], {"all": on("python", "space", "money")})
    parts = asyncio.run(split_group(session, "all")).folders.values()
    assert "Python" in {part.name for part in parts}
    assert not {"Science", "Finance", "Technology"} & {part.name for part in parts}
