"""Which profile a file is from, and what may be taken away because of it."""

import pytest

from bookmark_trees import BAR, Person, as_html, key, paths_of, url
from shoal.editor.commands import groups, items
from shoal.model.proposals import Why
from shoal.model.record import make_id
from shoal.model.sources import unpacked

BAKING = ["sourdough", "baguette", "croissant", "brioche", "focaccia", "bagel"]
SKY = ["telescope", "galaxy", "nebula", "comet", "planet", "asteroid"]
WORK = ["payroll", "invoice", "meeting", "holiday", "expenses", "rooms"]
ON_BAR = (BAR, ["mail", "maps", "tool"])
FIRST = [ON_BAR, ("Sky", SKY), ("Baking", BAKING), ("Someday", [])]
TOOL = "javascript:go()"


def html(tree, *changes):
    text = as_html(tree).replace(url("tool"), TOOL)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def firefox(tree, *changes):
    return html(tree, *changes).replace("<DL>", "<H1>Bookmarks Menu</H1><DL>", 1)


def without(words, *gone):
    return [word for word in words if word not in gone]


def has_everything(person):
    return TOOL in person.html() and ("Someday", []) in person.export()


@pytest.mark.parametrize(
    "other",
    [
        [(BAR, ["mail", "maps"]), ("Work", WORK)],
        [(BAR, ["mail", "maps"]), ("Sky", SKY), ("Work", WORK)],
        [("Sky", SKY), ("Baking", BAKING)],
        SKY + BAKING[:3],
        [(BAR, ["mail", "maps"]), ("Sky", SKY)],
    ],
    ids=["profile", "profile with a folder in common", "part", "flat part", "clear-out"],
)
def test_another_profile_or_a_part_takes_nothing_away_and_doubles_nothing(other):
    person = Person(html(FIRST))
    person.drop(other)
    assert has_everything(person)
    assert all(paths_of(person.export(), word) == [("Sky",)] for word in SKY)


def test_the_person_can_overrule_how_a_file_is_read():
    later = [(BAR, ["mail", "maps"]), ("Sky", SKY), ("Work", WORK)]
    assert Person(html(FIRST)).drop(later).other_reading == "newer"
    (person := Person(html(FIRST))).drop(later, read_as="newer")
    person.accept(Why.DELETED)
    assert person.export() == later
    (person := Person(html(FIRST))).drop([(BAR, ["mail", "maps"]), *FIRST[1:3]], read_as="other")
    assert has_everything(person)


def test_the_files_own_time_tells_older_from_newer():
    earlier = html([ON_BAR, ("Stars", SKY), *FIRST[2:]])
    for written, name in ((1_000_000, "Sky"), (3_000_000, "Stars")):
        (person := Person()).drop(html(FIRST), written=2_000_000)
        person.drop(earlier, written=written)
        assert paths_of(person.export(), "comet") == [(name,)]


def test_deleting_the_folder_that_changed_last_does_not_make_a_file_older():
    dated = "<H3>Baking", '<H3 LAST_MODIFIED="1600000000">Baking'
    first = html(
        [*FIRST, ("Jazz", ["bebop"])], *dated, "<H3>Jazz", '<H3 LAST_MODIFIED="1700000000">Jazz'
    )
    person = Person(first, html(FIRST, *dated, ">Sky<", ">Stars<"))
    assert (paths_of(person.export(), "comet"), person.deleted()) == ([("Stars",)], {"bebop"})


@pytest.mark.parametrize("in_firefox", ["Sky", "Ice"])
def test_a_link_deleted_in_one_browser_stays_for_the_other(in_firefox):
    person = Person(html(FIRST), firefox([(BAR, []), (in_firefox, ["comet", "glacier"])]))
    person.drop(html([ON_BAR, ("Sky", without(SKY, "comet")), *FIRST[2:]]))
    person.accept(Why.DELETED)
    assert paths_of(person.export(), "comet") == [(in_firefox,)]
    person.drop(firefox([(BAR, []), (in_firefox, ["glacier"])]), read_as="newer")
    assert person.deleted() == {"comet"}


@pytest.mark.parametrize("left", ["comet", "comet/=comet"])
def test_of_two_merged_spellings_the_page_goes_only_with_the_last(left):
    def tree(*spellings):
        return html([ON_BAR, ("Sky", [*without(SKY, "comet"), *spellings]), *FIRST[2:]])

    person = Person(tree("comet", "comet/=comet"))
    person.accept(Why.DUPLICATE)
    person.drop(tree(left))
    assert (person.deleted(), len(paths_of(person.export(), "comet"))) == (set(), 1)
    person.drop(tree())
    assert person.deleted() == {"comet"}


def test_an_edited_address_keeps_the_link_with_its_note():
    person = Person(html(FIRST))
    person.do(items.edit, key("comet"), "comet", "", "Seen in March")
    new = url("comet").replace("//", "//www.")
    person.drop(html(FIRST, url("comet"), new))
    person.accept(*Why)
    assert person.library.items[make_id(new)].note == "Seen in March"
    assert (person.html().count(new), url("comet") in person.html()) == (1, False)


def test_a_link_that_is_saved_anew_comes_back_with_its_note():
    person = Person(html(FIRST))
    person.do(items.edit, key("comet"), "comet", "", "Seen in March")
    rest = [("Sky", without(SKY, "comet")), *FIRST[2:]]
    person.drop(html([ON_BAR, *rest]))
    person.accept(Why.DELETED)
    person.drop(
        html([(BAR, [*ON_BAR[1], "comet"]), *rest], '">comet', '" ADD_DATE="1700000000">comet')
    )
    assert paths_of(person.export(), "comet") == [(BAR,)]
    assert person.library.items[key("comet")].note == "Seen in March"


def test_a_new_folder_may_have_the_name_of_one_that_was_merged_away():
    person = Person(html(FIRST))
    person.do(groups.merge, person.group("Sky"), person.group("Baking"))
    merged = person.export()
    person.drop(html([ON_BAR, *merged[1:], ("Sky", ["meteor"])]))
    assert paths_of(person.export(), "meteor") == [("Sky",)]


@pytest.mark.parametrize("renamed", [0, 1])
def test_a_rename_lands_on_the_right_one_of_two_namesakes(renamed):
    twins = [("Jazz", SKY), ("Jazz", BAKING)]
    person = Person([ON_BAR, *twins])
    folder = person.library.filings[key(twins[renamed][1][0])].parent
    twins[renamed] = ("Bebop", twins[renamed][1])
    person.drop([ON_BAR, *twins, ("Jazz", ["trumpet"])])
    assert person.library.groups[folder].name == "Bebop"
    assert person.export() == [ON_BAR, *twins, ("Jazz", ["trumpet"])]


def test_a_link_that_leaves_a_merged_twin_is_moved():
    person = Person([ON_BAR, ("Sky", SKY[:4]), ("Sky", SKY[4:])])
    person.accept(Why.TWIN)
    person.drop([(BAR, [*ON_BAR[1], SKY[5]]), ("Sky", SKY[:4]), ("Sky", SKY[4:5])])
    assert person.export() == [(BAR, [*ON_BAR[1], SKY[5]]), ("Sky", SKY[:5])]


def test_a_link_dragged_out_of_its_folder_is_not_filed_back():
    later = [ON_BAR, ("Sky", without(SKY, "comet")), *FIRST[2:], "comet"]
    assert Person(FIRST, later).export() == later


def test_tags_and_descriptions_follow_on_a_link_with_a_note():
    def tagged(tags, text):
        return firefox(FIRST, '">comet</A>', f'" TAGS="{tags}">comet</A><DD>{text}')

    person = Person(tagged("ice,old", "Dusty"))
    person.do(items.edit, key("comet"), "comet", "ice, old, mine", "Seen in March")
    person.drop(tagged("ice,new", "Bright"))
    comet = person.library.items[key("comet")]
    assert (comet.tags, comet.text, comet.note) == (
        ("ice", "mine", "new"),
        "Bright",
        "Seen in March",
    )


def test_a_service_that_has_no_tags_or_descriptions_clears_none():
    rich = as_html(SKY).replace('">', '" TAGS="sky">').replace("</A>", "</A><DD>Up there")
    person = Person(rich, SKY)
    assert {(i.tags, i.text) for i in person.library.items.values()} == {(("sky",), "Up there")}


def test_folders_that_are_put_in_one_or_called_imported_are_not_unwrapped():
    for later in (
        [ON_BAR, ("Archive", FIRST[1:])],
        [ON_BAR, ("Sky", SKY), ("Imported breads", BAKING), FIRST[3]],
    ):
        (person := Person(FIRST)).export()
        person.drop(later)
        assert person.export() == later


def test_shoals_own_file_dropped_back_is_not_taken_for_the_browsers_state():
    person = Person(FIRST)
    person.do(groups.move_items, [key("comet")], person.group("Baking"))
    person.drop(person.html())
    person.drop([*FIRST, ("Jazz", ["bebop"])])
    assert paths_of(person.export(), "comet") == [("Baking",)]


def test_emptying_the_trash_leaves_no_word_of_a_link_and_it_stays_out():
    (person := Person(FIRST)).export()
    person.do(items.remove, [key("comet")], person.clock())
    person.do(items.empty_trash)
    trees = [unpacked(source.tree) for source in person.library.sources.values()]
    assert len(trees) == 2
    assert "comet" not in repr(trees)
    person.drop([*FIRST, ("Jazz", ["bebop"])])
    assert paths_of(person.export(), "comet") == []


def test_one_address_in_a_thousand_folders_keeps_them_all():
    tree = [(f"Folder {number}", ["comet"]) for number in range(1000)]
    person = Person(tree, tree[::-1])
    assert person.export() == tree[::-1]


JAZZ = ["saxophone", "trumpet", "bebop"]
MOVED = [ON_BAR, ("Sky", SKY[1:]), ("Baking", [*BAKING, SKY[0]]), FIRST[3]]


@pytest.mark.parametrize(
    ("second", "third"),
    [
        ([*FIRST, ("Jazz", JAZZ)], [*FIRST, ("Music", JAZZ)]),
        ([*FIRST, ("Jazz", JAZZ)], [*FIRST[:3], ("Someday", JAZZ[:1]), ("Jazz", JAZZ[1:])]),
        (MOVED, [*FIRST, ("Jazz", JAZZ)]),
        (FIRST[::-1], [*FIRST, ("Old laptop", [(BAR, JAZZ), ("Work", WORK)])]),
        (FIRST[::-1], [*FIRST, ("Imported From Firefox", [("Work", WORK), ("Sky", SKY)])]),
        (MOVED, [ON_BAR, ("Sky", SKY[1:]), ("Baking", [*BAKING, SKY[0], SKY[0]]), FIRST[3]]),
    ],
    ids=["renamed", "moved", "moved back", "old laptop", "another's import", "twice in a folder"],
)
def test_an_export_that_the_browser_never_took_is_no_base(second, third):
    (person := Person(FIRST)).export()
    person.drop(second)
    person.drop(third)
    assert (person.export(), person.deleted()) == (third, set())


def test_one_move_made_on_both_sides_does_not_show_that_the_browser_took_an_export():
    (person := Person(FIRST)).drop(url("meteor"), "list.txt")
    person.do(groups.move_items, [key(SKY[0])], person.group("Baking"))
    person.export()
    person.drop(MOVED)
    assert person.deleted() == set()


@pytest.mark.parametrize("files", [[FIRST], [FIRST, MOVED]])
def test_an_import_that_was_exported_and_undone_can_be_made_again(files):
    (person := Person(*map(html, files))).export()
    before = person.html()
    person.history.undo()
    person.drop(html(files[-1]))
    assert person.html() == before


def test_the_address_that_a_link_used_to_have_can_be_bookmarked_again():
    dated = '">comet<', '" ADD_DATE="1600000000">comet<'
    edited = html(FIRST, *dated, url("comet"), url("halley"))
    person = Person(html(FIRST, *dated), edited)
    person.drop(
        edited.replace(
            "Someday</H3>\n<DL><p>", f'Someday</H3><DL><DT><A HREF="{url("comet")}">comet</A>'
        )
    )
    assert paths_of(person.export(), "comet") == [("Someday",)]
    assert paths_of(person.export(), "halley") == [("Sky",)]


def test_a_removed_link_stays_out_under_an_edited_address():
    person = Person(html(FIRST))
    person.do(items.remove, [key("comet")], person.clock())
    for tree in (FIRST, MOVED):
        person.drop(html(tree, url("comet"), url("comet/")))
    assert "comet" not in person.html()


def test_a_note_that_was_cleared_since_the_export_does_not_become_the_description():
    person = Person(FIRST)
    person.do(items.edit, key("comet"), "comet", "", "Seen in March")
    exported = person.html()
    person.do(items.edit, key("comet"), "comet", "", "")
    person.drop(exported.replace(">bagel<", ">Bagels<"))
    assert "Seen in March" not in person.html()


@pytest.mark.parametrize("described", [0, 1])
def test_each_entry_keeps_its_own_description(described):
    parts = html([("Sky", ["comet"]), ("Ice", ["comet"])]).split("comet</A>")
    parts[described + 1] = "<DD>Dusty" + parts[described + 1]
    after = Person("comet</A>".join(parts)).html().split("comet</A>")
    assert ["Dusty" in part for part in after[1:]] == [described == 0, described == 1]


def test_a_clear_out_after_an_export_that_was_never_imported_is_no_second_profile():
    many = ("Lists", [f"list{number}" for number in range(20)])
    (person := Person(html([*FIRST, many]))).export()
    person.drop(html([*FIRST, many], ">bagel<", ">Bagels<"))
    person.drop(html(FIRST))
    assert person.deleted() == set(many[1])
    assert sum(not each.is_export for each in person.library.sources.values()) == 1
