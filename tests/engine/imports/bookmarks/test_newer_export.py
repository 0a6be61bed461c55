"""A newer export of the same bookmarks is merged three ways."""

import pytest

from bookmark_trees import BAR, Person, as_html, key, paths_of, url
from shoal.editor.commands import groups, items
from shoal.writers.browser_steps import last_browser

BAKING = ["sourdough", "baguette", "croissant", "brioche", "focaccia", "bagel"]
SKY = ["telescope", "galaxy", "nebula", "comet", "planet", "asteroid"]
JAZZ = ["saxophone", "trumpet", "bebop"]
ON_BAR = (BAR, ["wiki", ("Jazz", JAZZ)])
FIRST = [ON_BAR, ("Sky", SKY), ("Baking", BAKING)]


def without(words, *gone):
    return [word for word in words if word not in gone]


def test_what_changed_in_the_browser_follows_and_is_counted():
    person = Person(FIRST)
    sky = ["galaxy=Andromeda", *without(SKY, "galaxy", "comet", "planet")]
    later = [ON_BAR, ("Sky", sky), ("Baking", BAKING), ("Ice", ["comet"]), "bread"]
    report = person.drop(later)
    assert (report.added, report.updated, report.already_there, report.read) == (1, 2, 13, 16)
    assert "1 link new, 2 links moved or edited, 1 link deleted" in report.remarks[0]
    assert person.deleted() == {"planet"}
    assert [item.title for item in person.library.items.values() if item.is_new] == ["bread"]
    person.do(items.remove, [key("planet")], 0)
    assert person.export() == [ON_BAR, ("Sky", sky), ("Baking", [*BAKING, "bread"]), later[3]]


def test_what_also_changed_in_shoal_stands():
    person = Person(FIRST)
    person.do(groups.move_items, [key("comet")], person.group("Baking"))
    person.do(items.edit, key("galaxy"), "Ours", "", "")
    person.do(groups.rename, person.group("Sky"), "Stars")
    sky = ["galaxy=Theirs", *without(SKY, "galaxy", "comet")]
    person.drop([(BAR, ["wiki", ("Jazz", [*JAZZ, "comet"])]), ("Space", sky), FIRST[2]])
    stars = ("Stars", ["galaxy=Ours", *sky[1:]])
    assert person.export() == [ON_BAR, stars, ("Baking", [*BAKING, "comet"])]


def test_a_change_that_the_browser_has_had_can_be_changed_again_there():
    person = Person(FIRST)
    person.do(groups.move_items, [key("comet")], person.group("Baking"))
    person.do(groups.rename, person.group("Sky"), "Stars")
    person.export()
    later = [ON_BAR, ("Stars", without(SKY, "comet")), ("Baking", BAKING), ("Ice", ["comet"])]
    person.drop(later)
    assert person.export() == later


def test_an_export_that_never_reached_the_browser_is_not_taken_for_the_base():
    person = Person(FIRST)
    person.drop(url("meteor"), "list.txt")
    person.do(items.edit, key("galaxy"), "Ours", "", "")
    person.do(groups.move_items, [key("comet")], person.group("Baking"))
    person.export()
    person.drop([*FIRST, "bread"])
    assert person.deleted() == set()
    assert person.library.items[key("galaxy")].title == "Ours"
    assert paths_of(person.export(), "comet") == [("Baking",)]


def test_folders_are_renamed_moved_and_deleted():
    person = Person([*FIRST, ("Someday", []), ("Tools", ["hammer"])])
    sky = person.group("Sky")
    later = [(BAR, ["wiki"]), ("Hobbies", [("Stars", SKY), ("Jazz", JAZZ)]), ("Baking", BAKING)]
    person.drop(later)
    assert person.group("Stars") == sky
    assert person.deleted() == {"hammer"}
    person.do(items.remove, [key("hammer")], 0)
    assert person.export() == later


def test_two_folders_put_inside_each_other_make_no_circle():
    person = Person(FIRST)
    person.do(groups.move_group, person.group("Sky"), person.group("Baking"))
    person.drop([ON_BAR, ("Sky", [*SKY, ("Baking", BAKING)])])
    assert paths_of(person.export(), "comet") == [("Baking", "Sky")]


def in_chrome_with_an_empty_bar(tree):
    (_, bar), *rest = tree
    return [(BAR, [*bar, ("Imported", rest)])]


def in_chrome_beside_the_old(tree):
    return [(BAR, [*ON_BAR[1], ("Imported (1)", tree)]), *FIRST[1:], "meteor"]


def in_another_language(tree):
    return [(BAR, [("Iompórtáilte", tree)])]


def in_firefox(tree):
    return as_html(tree).replace(' PERSONAL_TOOLBAR_FOLDER="true"', "")


@pytest.mark.parametrize("is_sorted", [False, True])
@pytest.mark.parametrize(
    "imported", [list, in_chrome_with_an_empty_bar, in_chrome_beside_the_old, in_firefox]
)
def test_an_export_that_comes_round_again_doubles_nothing(is_sorted, imported):
    person = Person([*FIRST, "meteor"])
    if is_sorted:
        person.sort()
    tidy = person.export()
    later = [*tidy, ("Tools", ["hammer", "chisel"])]
    assert person.drop(imported(later)).updated == 0
    tree = person.export()
    for word in ["wiki", "meteor", *SKY, *BAKING, *JAZZ]:
        assert paths_of(tree, word) == paths_of(tidy, word)
    assert len(paths_of(tree, "hammer")) == 1
    assert person.deleted() == set()


def test_a_wrapper_with_an_unknown_name_is_told_by_what_it_holds():
    person = Person([*FIRST, ("Tools", ["hammer"])])
    tidy = person.export()
    person.drop(in_another_language(tidy))
    assert person.export() == tidy


def test_a_folder_of_other_peoples_links_named_imported_is_kept():
    person = Person(FIRST)
    person.drop(later := [*FIRST, ("Imported", ["hammer", "chisel"])])
    assert person.export() == later


def test_after_sorting_everything_a_new_link_of_an_old_folder_is_filed_by_topic():
    person = Person(FIRST)
    person.sort()
    groups = set(person.library.groups)
    report = person.drop([ON_BAR, ("Sky", [*SKY[1:], "meteor"]), ("Baking", [*BAKING, SKY[0]])])
    assert set(person.library.groups) == groups
    assert paths_of(person.export(), "meteor") == paths_of(person.export(), "galaxy")
    assert "Not taken over" in report.remarks[1]


def test_a_new_link_in_a_folder_that_was_merged_away_joins_its_heir():
    person = Person(FIRST)
    person.do(groups.merge, person.group("Sky"), person.group("Baking"))
    person.drop([ON_BAR, ("Sky", [*SKY, "guitar"]), FIRST[2]])
    assert paths_of(person.export(), "guitar") == [("Baking",)]


def test_an_unrelated_file_deletes_and_moves_nothing():
    person = Person(FIRST, [("From a friend", ["comet", "hammer"])])
    assert person.deleted() == set()
    assert person.export() == [*FIRST, ("From a friend", ["comet", "hammer"])]


def test_another_services_copy_of_many_links_is_not_taken_for_shoals_export():
    person = Person()
    person.drop("\n".join(f"{url(word)} {word}" for word in SKY + BAKING + JAZZ), "links.txt")
    person.export()
    person.drop(SKY + BAKING)
    assert person.deleted() == set()


def test_the_first_file_dropped_again_undoes_nothing():
    later = [ON_BAR, ("Stars", [*SKY, "meteor"]), ("Baking", BAKING)]
    person = Person(FIRST, later, FIRST)
    assert (person.export(), person.deleted()) == (later, set())


def test_a_newer_export_that_differs_only_in_order_or_keywords_follows():
    person = Person(FIRST)
    later = [ON_BAR, ("Baking", BAKING[::-1]), "-", ("Sky", SKY)]
    person.drop(as_html(later).replace('">wiki', '" SHORTCUTURL="w">wiki'))
    assert person.export() == later
    assert 'SHORTCUTURL="w"' in person.html()


def test_an_older_backup_undoes_nothing():
    def dated(tree, time):
        return as_html(tree).replace("<H3", f'<H3 LAST_MODIFIED="{time}"')

    person = Person(dated(FIRST, 1_600_000_000))
    report = person.drop(dated([ON_BAR, ("Old", SKY + BAKING[:2])], 1_500_000_000))
    assert "older export" in report.remarks[0]
    assert (person.export(), person.deleted()) == (FIRST, set())


def test_a_link_that_is_back_is_no_longer_offered_and_a_removed_one_stays_out():
    person = Person(FIRST, [ON_BAR, ("Sky", SKY[2:]), FIRST[2]])
    person.do(items.remove, [key("telescope")], 0)
    person.drop([*FIRST, "bread"])
    assert person.deleted() == set()
    assert key("telescope") not in person.library.items


def test_mobile_bookmarks_are_not_deleted_by_an_export_that_leaves_them_out():
    person = Person([*FIRST, ("Mobile Bookmarks", [("Trips", ["ferry"])])], [*FIRST, "bread"])
    assert person.deleted() == set()
    assert paths_of(person.export(), "ferry") == [("Mobile Bookmarks", "Trips")]


def test_the_bookmarks_of_another_browser_are_no_newer_version():
    firefox = as_html([ON_BAR, ("Sky", SKY)]).replace("<DL>", "<H1>Bookmarks Menu</H1><DL>", 1)
    assert Person(FIRST, firefox).deleted() == set()


def test_shoals_own_export_is_not_taken_for_chromes():
    person = Person(as_html(FIRST).replace("<DL>", "<H1>Bookmarks Menu</H1><DL>", 1))
    person.drop(person.html().replace(">wiki<", ">Wiki<"))
    assert last_browser(person.library) == "firefox"


def test_an_address_that_the_browser_respelt_is_the_same_link():
    first = as_html(FIRST).replace(url("comet"), "https://Comet.example")
    person = Person(first)
    report = person.drop(person.html().replace("https://Comet.example", "https://comet.example/"))
    assert (report.added, person.deleted()) == (0, set())


def test_a_note_does_not_come_back_as_a_description():
    person = Person(FIRST)
    person.do(items.edit, key("comet"), "comet", "", "Seen in March")
    person.drop(person.html().replace(">wiki<", ">Wiki<"))
    assert person.html().count("Seen in March") == 1


def test_a_file_that_joins_two_earlier_ones_moves_nothing():
    person = Person(BAKING + SKY, JAZZ)
    filings, cards = dict(person.library.filings), dict(person.library.cards)
    report = person.drop(BAKING + SKY + JAZZ)
    assert "nothing changed" in report.remarks[0]
    assert (person.library.filings, person.library.cards) == (filings, cards)
