"""Sort by topic, and going back to the tree as it stood."""

from bookmark_trees import BAR, Person, as_html, key, paths_of, url
from shoal.editor.commands import groups, items
from shoal.editor.commands.grouping import lift_all
from shoal.model.proposals import Why
from shoal.tree.versions import VERSIONS_KEPT

BAKING = ["sourdough", "baguette", "croissant", "brioche", "focaccia", "bagel"]
SKY = ["telescope", "galaxy", "nebula", "comet", "planet", "asteroid"]
TREE = [(BAR, ["wiki"]), ("Heap", [*SKY, "-", ("Old", BAKING)]), ("Jazz", ["bebop", "comet"])]


def test_going_back_after_a_reload_gives_the_tree_and_the_map_as_they_were():
    person = Person(TREE)
    cards = dict(person.library.cards)
    person.sort()
    by_topic, reloaded = person.export(), Person()
    assert by_topic != TREE
    reloaded.store.load(person.backup())
    reloaded.go_back("Sort by topic")
    assert (reloaded.export(), reloaded.library.cards) == (TREE, cards)
    reloaded.go_back("go_back")
    assert reloaded.export() == by_topic


def test_going_back_keeps_what_was_saved_and_written_since():
    person = Person(TREE)
    person.sort()
    person.do(items.edit, key("comet"), "Halley", "", "Seen in March")
    person.do(items.remove, [key("bagel")], person.clock())
    person.drop([("Tools", ["hammer"]), "meteor"])
    person.go_back("Sort by topic")
    tree = person.export()
    assert (paths_of(tree, "hammer"), paths_of(tree, "bagel")) == ([("Tools",)], [("Heap", "Old")])
    assert len(paths_of(tree, "meteor")) == 1
    assert person.library.items[key("comet")].note == "Seen in March"


def test_going_back_parts_merged_duplicates_and_folders():
    tree = [("Sky", [*SKY, "comet/=comet"]), ("Sky", BAKING)]
    person = Person(tree)
    person.accept(Why.DUPLICATE, Why.TWIN)
    assert len(person.export()) == 1
    person.go_back("answer")
    assert person.export() == tree


def test_a_small_step_makes_no_version_and_only_the_latest_are_kept():
    person = Person([*TREE, *((f"Empty {number}", []) for number in range(VERSIONS_KEPT + 2))])
    person.do(groups.move_items, [key("bagel")], person.group("Jazz"))
    assert not person.library.versions
    for number in range(VERSIONS_KEPT + 2):
        person.do(groups.delete, person.group(f"Empty {number}"))
    assert len(person.library.versions) == VERSIONS_KEPT


def test_sorting_one_folder_keeps_accepted_repairs_and_outlasts_a_rename_and_re_cluster():
    person = Person([*TREE, ("Jazz", ["trumpet"])])
    person.accept(Why.TWIN)
    person.do(groups.move_items, [key("bagel")], person.group("Jazz"))
    person.sort("Heap")
    person.do(groups.rename, person.group("Heap"), "Hobbies")
    sorted_tree = person.export()
    assert sorted(dict(sorted_tree)["Jazz"]) == ["bagel", "bebop", "comet", "trumpet"]
    assert [paths_of(sorted_tree, word)[0][0] for word in SKY + BAKING[:5]] == ["Hobbies"] * 11
    assert len(person.library.entries) == 17
    person.do(lift_all)
    assert person.export() == sorted_tree


def test_sorting_a_folder_of_second_entries_moves_no_card():
    person = Person([("Sky", SKY), ("Baking", BAKING), ("Heap", [*SKY, *BAKING, "comet"])])
    cards = dict(person.library.cards)
    person.sort("Heap")
    assert person.library.cards == cards
    *others, (_, heap) = person.export()
    assert others == [("Sky", SKY), ("Baking", BAKING)]
    assert len(paths_of(heap, "comet")) == 1
    assert paths_of(heap, "comet") != paths_of(heap, "bagel")


def test_sorting_keeps_bookmarklets_and_an_entry_with_a_keyword_of_its_own():
    file = as_html([("Heap", [*SKY, *BAKING, ("Tools", ["tool"])]), ("Jazz", ["comet"])])
    file = file.replace(url("tool"), "javascript:go()").replace(
        '">comet', '" SHORTCUTURL="c">comet', 1
    )
    (person := Person(file)).sort()
    assert paths_of(person.export(), "javascript:go()") == [("Heap", "Tools")]
    assert 'SHORTCUTURL="c"' in person.html()
