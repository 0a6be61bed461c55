import pytest

from awkward_links import backup, link, profile_file
from bookmark_trees import BAR, Person, as_html, key, url
from shoal.editor.commands.items import remove
from shoal.engine.groups.filing import Filing, filed
from shoal.tree.snapshots import as_last_seen, for_browser
from shoal.writers.account import account
from shoal.writers.browser_steps import browser_steps

TREE = [(BAR, ["mail", "maps"]), ("Sky", ["comet", "moon"])]
SAFARIS = "<HTML><DT><H3>Favorites</H3>" + as_html(["mail", "maps"]).partition("\n")[2] + "</HTML>"
FIREFOXS_HTML = as_html(TREE).replace("<DL>", "<H1>Bookmarks Menu</H1><DL>", 1)
FIREFOXS_BACKUP = backup(*(link(url(word)) for word in ("mail", "maps", "comet", "moon")))
PROFILE = profile_file(["mail", "maps"], [("Sky", ["comet", "moon"])])


def way_back(person):
    return browser_steps(person.library, for_browser(person.library))


@pytest.mark.parametrize(
    ("on_bar", "wrapper"),
    [
        ([("Imported", [])], "Imported"),  # Chrome leaves out an empty folder
        ([("Imported", ["jazz"])], "Imported (1)"),
        ([("Imported", ["jazz"]), ("Imported (1)", ["blues"])], "Imported (2)"),
    ],
)
def test_chromes_steps_never_empty_a_folder_of_the_persons(on_bar, wrapper):
    person = Person([(BAR, ["wiki", *on_bar]), ("Sky", ["comet"])])
    steps = way_back(person)["chrome"].steps
    assert steps[-1].startswith(f"Open the folder {wrapper},")


@pytest.mark.parametrize(
    ("files", "replaced"),
    [
        ([PROFILE], set()),
        ([FIREFOXS_HTML], set()),
        ([["mail", "maps"]], set()),
        ([TREE], {"chrome", "edge"}),
        ([PROFILE, TREE], {"chrome", "edge"}),
        ([TREE, PROFILE, TREE], {"chrome", "edge"}),
        ([FIREFOXS_HTML, FIREFOXS_BACKUP], {"firefox"}),
        ([FIREFOXS_BACKUP, FIREFOXS_HTML], {"firefox"}),
        ([TREE, backup()], {"chrome", "edge", "firefox"}),
        ([SAFARIS], {"safari"}),
    ],
)
def test_no_step_deletes_until_shoal_has_read_all_that_the_browser_holds(files, replaced):
    person = Person(*files)
    person.html()  # what Shoal wrote says nothing of any browser
    for browser, way in way_back(person).items():
        text = " ".join(way.steps)
        deletes = "delete" in text.lower() or "Restore › Choose File" in text
        assert deletes == (browser in replaced), browser
        assert "on Shoal" in way.steps[0]
        assert not deletes or "other devices" in text or "every synced device" in text


def test_safaris_export_is_to_leave_out_the_passwords():
    assert "only Bookmarks ticked" in way_back(Person(TREE))["safari"].steps[0]


def test_chromes_losses_are_counted_and_told_only_if_there_are_any():
    assert way_back(Person(TREE))["chrome"].losses == ""
    given = as_html([*TREE, "-", "-", ("Sky", []), "find/%s", "wiki", "query"])
    given = given.replace('%s">', '%s" SHORTCUTURL="f">').replace(url("query"), "place:sort=8")
    given = given.replace('wiki">wiki</A>', 'wiki" TAGS="a,b" SHORTCUTURL="w">wiki</A><DD>Ours')
    assert way_back(Person(given))["chrome"].losses == (
        "Chrome leaves out 2 separators, 1 empty folder, 1 description or note, the tags of 1 "
        "link, 1 keyword and 1 address that it cannot read. Chrome makes no bookmark of 1 keyword "
        "search. Chrome joins 1 folder to another of the same name and place."
    )


def test_the_account_tells_of_what_was_removed_and_of_doubts():
    person = Person([("Sky", ["comet", "moon"]), ("Baking", ["bagel", "comet"]), "meteor"])
    person.do(remove, [key("moon")], 1)
    doubt = Filing(person.group("Sky"), "doubtful")
    person.store.commit(filed(person.library, {key("meteor"): doubt}))
    library = person.library
    assert account(library, as_last_seen(library), for_browser(library)) == (
        "Every link is accounted for: 3 in the same folder, 1 moved, 1 removed by you.",
        "Review lists 1 of the moves as doubtful.",
    )
