"""`Bookmarks` and `AccountBookmarks` each hold only a part of what Chrome shows."""

from itertools import permutations

import pytest

from awkward_links import profile_file
from bookmark_trees import BAR, Person, paths_of
from sample_files import drop, titles

SKY = ["telescope", "galaxy", "nebula", "comet", "planet", "asteroid"]
FILES = {
    "Bookmarks": profile_file(["mail"], [("Sky", SKY), ("Baking", ["bagel"])]),
    "AccountBookmarks": profile_file(["mail"], [("Sky", SKY[1:]), ("Kit", SKY[:1])], ["ferry"]),
}
EXPORT = [(BAR, ["mail"]), ("Sky", SKY), ("Baking", ["bagel"]), ("Kit", SKY[:1]), "ferry"]


def test_both_are_read_from_a_profiles_folder():
    session, imported = drop({f"Default/{name}": file for name, file in FILES.items()})
    assert sorted(titles(session)) == sorted([*SKY, "mail", "bagel", "ferry"])
    assert (imported.report.problems, len(session.library.sources)) == ([], 2)


@pytest.mark.parametrize("names", [*permutations(FILES)])
def test_neither_is_a_newer_export_of_the_other(names):
    person = Person()
    for written, name in enumerate(names, 1):
        person.drop(FILES[name], name, written=10_000 * written)
    tree = person.export()
    assert sorted(paths_of(tree, "telescope")) == [("Kit",), ("Sky",)]
    assert [len(paths_of(tree, word)) for word in ("mail", "comet", "bagel", "ferry")] == [1] * 4
    assert not person.deleted()


def test_an_export_after_both_doubles_nothing():
    person = Person()
    for name, file in FILES.items():
        person.drop(file, name)
    before = len(person.library.entries)
    person.drop(EXPORT)
    assert (len(person.library.entries), person.deleted()) == (before, set())


@pytest.mark.parametrize("was_exported", [False, True])
def test_one_takes_nothing_away_from_an_export(was_exported):
    person = Person(EXPORT)
    before = person.export() if was_exported else EXPORT
    person.drop(FILES["Bookmarks"], "Bookmarks")
    assert not person.deleted()
    assert sorted(map(str, person.export())) == sorted(map(str, before))


def test_a_later_one_brings_its_moves_but_what_it_lacks_may_be_in_the_account():
    person = Person()
    person.drop(FILES["Bookmarks"], "Bookmarks")
    report = person.drop(profile_file(["mail", "comet"], [("Sky", SKY[:3] + SKY[4:])]), "Bookmarks")
    tree = person.export()
    assert (paths_of(tree, "comet"), paths_of(tree, "bagel")) == ([(BAR,)], [("Baking",)])
    assert not person.deleted()
    assert "Shoal kept 1 link that this one lacks" in report.remarks[1]


def test_vivaldis_file_is_all_that_it_has():
    person = Person()
    for words in SKY, SKY[1:]:
        person.drop(profile_file(["mail"], [("Sky", words)], trash={"children": []}), "Bookmarks")
    assert person.deleted() == {"telescope"}
