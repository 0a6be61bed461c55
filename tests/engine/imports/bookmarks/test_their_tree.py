"""What goes in comes out, and Shoal files only what is loose."""

from random import Random

import pytest

from bookmark_trees import BAR, Person, as_html, key, paths_of, url
from shoal.editor.commands import groups
from shoal.editor.commands.grouping import lift_all
from shoal.editor.icons import icon_of
from shoal.tree.draft import drafted
from shoal.tree.duplicates import merge_items
from shoal.tree.snapshots import as_last_seen, for_browser
from shoal.writers.account import account

BAKING = ["sourdough", "baguette", "croissant", "brioche", "focaccia", "bagel"]
SKY = ["telescope", "galaxy", "nebula", "comet", "planet", "asteroid"]
JAZZ = ["saxophone", "trumpet", "bebop"]
TIDY = [
    (BAR, ["mail=", ("Work", ["payroll", "-", "invoice"]), "-", "wiki", ("Daily", [])]),
    ("Work", ["meeting", "mail=Mail"]),
    ("Sky", [*SKY[:3], ("Archive", SKY[3:]), "-"]),
    ("Archive", BAKING),
    ("New folder", ["hammer", "hammer"]),
    ("New folder", ["chisel"]),
    ("", ["spanner"]),
    ("Favorites", JAZZ),
]


def test_a_tidy_tree_comes_back_as_it_went_in():
    assert Person(TIDY).export() == TIDY


def test_it_outlasts_re_cluster_and_going_back_from_a_sort():
    person = Person(TIDY)
    person.do(lift_all)
    assert person.export() == TIDY
    person.sort()
    assert person.export() != TIDY
    person.go_back("Sort by topic")
    assert person.export() == TIDY


def random_tree(random, depth=0):
    def entry():
        if depth < 3 and random.random() < 0.3:
            return random.choice(["A", "a", "B", "Imported", ""]), random_tree(random, depth + 1)
        return random.choice([*SKY, *BAKING, "-", "comet=Another title"]) if depth else "-"

    return [entry() for _ in range(random.randrange(2 * (not depth), 7))]


@pytest.mark.parametrize("seed", range(12))
def test_any_tree_without_loose_links_comes_back_even_when_dropped_twice(seed):
    random = Random(seed)
    tree = [(BAR, random_tree(random, 1)), *random_tree(random), ("Z", ["zither"])]
    person = Person(tree)
    assert person.export() == tree
    person.drop(person.html())
    assert person.export() == tree


def test_dates_icons_keywords_and_post_data_come_back():
    icon = "data:image/png;base64,AAAA"
    more = 'SHORTCUTURL="w" POST_DATA="q=%s&amp;a=&quot;"'
    lines = [
        '<DT><H3 ADD_DATE="1500000000" LAST_MODIFIED="1500000009">Sky</H3>',
        "<DD>To look at",
        "<DL><p>",
        f'<DT><A HREF="{url("comet")}" ADD_DATE="1600000000" ICON="{icon}" {more}>Comet</A>',
        f'<DT><A HREF="{url("galaxy")}" LAST_MODIFIED="1600000001" ICON="{icon}">Galaxy</A>',
        f'<DT><A HREF="{url("comet")}" ADD_DATE="1650000000" ICON="{icon}" {more}>Comet</A>',
        "</DL><p>",
    ]
    person = Person("\n".join(["<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><p>", *lines, "</DL>"]))
    assert [line.strip() for line in person.html().splitlines()[6:-1]] == lines
    assert list(person.library.icons.values()) == [icon]
    assert icon_of(person.library, person.library.items[key("galaxy")]) == icon


def test_no_script_or_outside_icon_is_carried_into_the_export():
    link = '<DT><A HREF="https://a.example/" ONCLICK="go()" ICON="https://a.example/i.png">A</A>'
    person = Person(f"<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>{link}</DL>")
    assert '<A HREF="https://a.example/">A</A>' in person.html()


def test_loose_links_join_the_folders_and_never_the_toolbar():
    person = Person([(BAR, ["observatory"]), ("Sky", SKY), ("Baking", BAKING), "meteor", "bread"])
    assert person.export() == [
        (BAR, ["observatory"]),
        ("Sky", [*SKY, "meteor"]),
        ("Baking", [*BAKING, "bread"]),
    ]
    library = person.library
    headline, _ = account(library, as_last_seen(library), for_browser(library))
    assert headline == "Every link is accounted for: 13 in the same folder, 2 moved."


def test_the_account_tells_of_a_link_that_an_export_lacks():
    person = Person(TIDY)
    after = for_browser(person.library)
    after.entries = {k: entry for k, entry in after.entries.items() if entry.title not in JAZZ}
    headline, _ = account(person.library, as_last_seen(person.library), after)
    assert headline == "3 imported links would be missing from the file."


@pytest.mark.parametrize("is_sorted", [False, True])
def test_a_toolbar_link_stays_until_the_person_files_it(is_sorted):
    person = Person([(BAR, ["meteor", "wiki"]), ("Sky", SKY), ("Baking", BAKING)])
    if is_sorted:
        person.sort()
    assert person.export()[0] == (BAR, ["meteor", "wiki"])
    person.do(groups.move_items, [key("meteor")], person.store.tree.group_of(key("comet")))
    tree = person.export()
    assert tree[0] == (BAR, ["wiki"])
    assert paths_of(tree, "meteor") == paths_of(tree, "comet")


def test_a_crowded_toolbar_keeps_its_first_links():
    links = [f"{word}{n}={word}" for n in range(5) for word in SKY + BAKING]
    ((_, entries),) = Person([(BAR, links)]).export()
    assert entries[:12] == links[:12]
    assert entries[12:]
    assert all(isinstance(entry, tuple) for entry in entries[12:])


def test_sorting_one_folder_changes_no_other():
    others = [(BAR, [("Stuff", ["wiki"])]), ("Jazz", JAZZ), "meeting"]
    person = Person([*others, ("Heap", [*SKY, "bebop", *BAKING])])
    person.sort("Heap")
    *rest, (name, inside) = person.export()
    assert (rest, name) == (others, "Heap")
    assert [len(paths_of(inside, word)) for word in ["bebop", *SKY, *BAKING]] == [1] * 13
    assert paths_of(inside, "comet") != paths_of(inside, "bagel")


def test_a_deleted_folder_stays_gone_and_a_renamed_one_keeps_its_place():
    person = Person([("Sky", SKY), ("Someday", []), ("Baking", BAKING)])
    person.do(groups.delete, person.group("Someday"))
    person.do(groups.rename, person.group("Sky"), "Stars")
    person.do(lift_all)
    person.drop([("Jazz", JAZZ)])
    assert person.export() == [("Stars", SKY), ("Baking", BAKING), ("Jazz", JAZZ)]


def test_a_link_moved_to_a_folder_that_has_it_is_there_once():
    person = Person([("Jazz", JAZZ), ("Stuff", ["bebop", "hammer"])])
    person.do(groups.move_items, [key("bebop")], person.group("Stuff"))
    assert person.export() == [("Jazz", JAZZ[:2]), ("Stuff", ["bebop", "hammer"])]


def test_merging_duplicates_keeps_the_link_in_its_folder_once():
    person = Person([("Sky", [*SKY, "comet#top=comet", "bagel#a=bagel"]), "bagel", ("Jazz", JAZZ)])
    person.do(drafted(merge_items), key("comet"), key("comet#top"), 0)
    person.do(drafted(merge_items), key("bagel"), key("bagel#a"), 0)
    assert person.export() == [("Sky", [*SKY, "bagel"]), ("Jazz", JAZZ)]


def test_an_icon_that_no_link_has_any_more_is_dropped():
    def with_icon(data):
        return as_html([("Sky", SKY)]).replace("<A ", f'<A ICON="data:image/png;base64,{data}" ')

    person = Person(with_icon("AAAA"), with_icon("BBBB"))
    assert list(person.library.icons.values()) == ["data:image/png;base64,BBBB"]


def test_a_file_of_empty_folders_makes_groups():
    assert Person([("Sky", []), ("Baking", [("Bread", [])])]).export() == [
        ("Sky", []),
        ("Baking", [("Bread", [])]),
    ]


def test_the_folders_of_a_table_are_kept_but_not_a_documents_directory():
    person = Person()
    person.drop(f"url,title,folder\n{url('comet')},comet,Sky/Ice\n", "links.csv")
    person.drop("Knead the dough and let it rise overnight.", "Downloads/bread.txt")
    assert {folder.name for folder in person.library.folders.values()} == {"", "Sky", "Ice"}
    assert paths_of(person.export(), "comet") == [("Sky", "Ice")]
