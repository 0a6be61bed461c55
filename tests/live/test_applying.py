import pytest

from bookmark_trees import key, url
from fake_browser import FakeBrowser, LivePerson
from shoal.editor.commands import groups, items
from shoal.live.summary import summary
from shoal.model.errors import RefusalError
from shoal.tree.draft import drafted
from shoal.tree.duplicates import change_address
from shoal.tree.snapshots import forget_links
from shoal.tree.trash import restore_items

REMOVED = "Removed by Shoal"
TREE = [
    ("Sky", ["comet", "moon", "star"]),
    ("Sea", ["whale", "coral"]),
    ("Old", ["junk", ("In", [])]),
]
TIDY = [
    ("Heavens", ["comet", "star=A star"]),
    ("Sea", ["whale", "coral"]),
    (REMOVED, [("Old", ["junk", ("In", [])])]),
    ("Near", ["moon"]),
]


@pytest.fixture(params=["chrome", "firefox"])
def person(request):
    return LivePerson(FakeBrowser(request.param, other=TREE))


def tidy(person):
    person.do(groups.rename, person.group("Sky"), "Heavens")
    person.do(items.edit, key("star"), "A star", "", "")
    person.do(items.remove, [key("junk")], person.clock())
    person.do(groups.delete, person.group("Old"))
    person.do(groups.create, "near", "Near")
    person.do(groups.move_items, [key("moon")], "near")


def everywhere(browser):
    """Firefox keeps Shoal's top level in its menu."""
    return sorted(
        browser.shown() + (browser.shown("menu") if browser.kind == "firefox" else []), key=str
    )


def assert_tidy(person):
    assert everywhere(person.browser) == sorted(TIDY, key=str)
    assert person.plan().operations == []


def test_nothing_is_to_do_on_opening_whatever_reading_tidies():
    odd = [("  Two  spaces ", ["a= padded\ttitle ", "b=", "-", "a=again", ("", ["c"])])]
    person = LivePerson(FakeBrowser("firefox", bar=["d=", "-"], other=odd))
    assert len(person.library.items) == 4
    assert person.plan().operations == []
    assert person.apply().made == 0
    assert not person.live.can_revert


def test_apply_moves_and_keeps_every_node_and_revert_restores_each(person):
    browser, before = person.browser, person.browser.state()
    dates = {node["id"]: node["dateAdded"] for node in browser.nodes()}
    tidy(person)
    assert summary(person.plan()) == (
        "Apply moves 1 link, renames 1 link, makes 1 folder, renames 1 folder and puts 1 link "
        "and 2 folders in “Removed by Shoal”."
    )
    assert browser.state() == before
    assert person.apply() == (True, 6, 0, [])
    assert_tidy(person)
    assert dates.items() <= {node["id"]: node["dateAdded"] for node in browser.nodes()}.items()
    assert person.remarks == []

    tree = person.export()
    person.reopen()
    assert person.revert() == (True, 6, 0, [])
    assert browser.state() == before
    assert (person.export(), person.remarks, person.live.can_revert) == (tree, [], False)
    person.apply()
    assert_tidy(person)


def test_an_apply_with_nothing_to_do_leaves_the_last_one_to_revert(person):
    tidy(person)
    person.apply()
    person.apply()
    person.revert()
    assert person.browser.shown() == TREE


@pytest.mark.parametrize("calls", range(1, 7))
@pytest.mark.parametrize("finishes", [True, False])
def test_closed_half_way_it_is_finished_or_put_back(person, calls, finishes):
    before = person.browser.state()
    tidy(person)
    tree = person.export()
    assert person.close_during(person.apply, calls)
    assert person.live.unfinished
    assert person.export() == tree
    if finishes:
        person.apply()
        assert_tidy(person)
    person.revert()
    assert person.browser.state() == before


def test_a_revert_that_was_cut_short_must_be_finished_first(person):
    before = person.browser.state()
    tidy(person)
    person.apply()
    assert person.close_during(person.revert, 2)
    with pytest.raises(RefusalError, match="Finish it first"):
        person.apply()
    person.revert()
    assert person.browser.state() == before


def test_stop_ends_it_after_the_call_in_hand(person):
    tidy(person)
    person.after_calls(2, person.live.stop)
    assert person.apply()[:2] == (False, 2)
    person.apply()
    assert_tidy(person)


@pytest.mark.parametrize("is_during", [False, True])
def test_what_has_changed_since_the_preview_is_left_alone(person, is_during):
    browser = person.browser

    def meddle():
        browser.drag(browser.find("moon"), browser.find("Sea"))
        browser.plant(["kept"], browser.find("In"))

    tidy(person)
    person.do(groups.move_group, "near", person.group("Sea"))
    shown = person.plan()
    person.after_calls(1, meddle) if is_during else meddle()
    assert person.apply(shown).spared == 2
    tree = dict(browser.shown())
    assert tree["Heavens"] == ["comet", "star=A star"]
    assert "moon" in tree["Sea"]
    assert tree["Old"] == ["junk", ("In", ["kept"])]
    assert person.library.filings[key("moon")].group == person.group("Sea")


def test_revert_spares_what_was_done_since(person):
    browser = person.browser
    tidy(person)
    person.apply()
    browser.plant(["sun"], browser.find("Near"))
    browser.edit(browser.find("moon"), title="Luna")
    browser.edit(browser.find("Heavens"), title="Above")
    person.revert()
    expected = [("Above", ["comet", "moon=Luna", "star"]), *TREE[1:], ("Near", ["sun"])]
    assert everywhere(browser) == sorted(expected, key=str)


def test_revert_makes_a_folder_again_that_went_when_the_removed_were_emptied(person):
    person.do(groups.merge, person.group("Sea"), person.group("Sky"))
    person.apply()
    person.browser.delete(person.browser.find(REMOVED))
    person.revert()
    assert person.browser.shown() == TREE
    person.apply()
    assert person.browser.shown()[-1] == (REMOVED, [("Sea", [])])


def test_what_comes_back_from_the_trash_is_moved_out_of_the_removed(person):
    junk = person.browser.find("junk")
    tidy(person)
    person.apply()
    person.go_back("delete")
    person.do(drafted(lambda draft: restore_items(draft, [key("junk")])))
    person.apply()
    assert REMOVED not in [node["title"] for node in person.browser.lineage(junk)]
    assert [node for node in person.browser.nodes() if node.get("url") == url("junk")] == [junk]


def test_a_new_address_is_given_to_the_same_bookmark_and_taken_back(person):
    node = person.browser.find("moon")
    person.do(drafted(change_address), key("moon"), url("luna"), person.clock())
    person.apply()
    assert (node["url"], person.browser.calls) == (url("luna"), ["update"])
    person.revert()
    assert node["url"] == url("moon")
    assert key("luna") in person.library.items


def test_a_files_links_are_added_and_one_that_the_browser_refuses_holds_up_none(person):
    person.browser.at_once = 50
    person.drop([("Land", ["hill", "refused", "dale"])])
    result = person.apply()
    assert [(node.url, reason) for node, reason in result.refused] == [
        (url("refused"), "Invalid URL.")
    ]
    assert ("Land", ["hill", "dale"]) in everywhere(person.browser)
    person.revert()
    assert everywhere(person.browser) == sorted(TREE, key=str)


def test_a_link_of_which_the_library_has_no_trace_is_not_removed(person):
    person.drop([("Land", ["hill"])])
    person.apply()
    person.history.undo()
    person.apply()
    assert ("Land", ["hill"]) in everywhere(person.browser)


def test_a_link_whose_trash_was_emptied_is_still_removed_and_not_followed_back(person):
    person.do(items.remove, [key("junk")], person.clock())
    person.do(items.empty_trash)
    person.store.commit(forget_links(person.library, {key("junk")}))
    person.browser.plant(["new"], person.browser.find("Sea"))
    person.apply()
    assert key("junk") not in person.library.items
    assert person.browser.shown()[-1] == (REMOVED, ["junk"])


def test_a_managed_folder_is_neither_read_nor_touched():
    browser = FakeBrowser(other=TREE, managed=[("Firm", ["intranet", "moon"])])
    tidy(person := LivePerson(browser))
    person.apply()
    assert key("intranet") not in person.library.items
    assert browser.shown("managed") == [("Firm", ["intranet", "moon"])]


def test_no_link_crosses_between_the_device_and_the_account():
    browser = FakeBrowser(
        other=[("Mine", ["diary", "secret"])], account_other=[("Shared", ["news", "spam"])]
    )
    person = LivePerson(browser)
    person.do(groups.move_items, [key("diary")], person.group("Shared"))
    person.do(items.remove, [key("secret"), key("spam")], person.clock())
    person.apply()
    assert browser.shown() == [("Mine", []), ("Shared", ["diary"]), (REMOVED, ["secret"])]
    assert browser.shown("account_other") == [("Shared", ["news"]), (REMOVED, ["spam"])]
    assert person.export()[1:] == [("Mine", []), ("Shared", ["news", "diary"])]
    assert person.plan().operations == []

    browser.edit(browser.lineage(browser.find("diary"))[-2], title="Private")
    assert person.plan().operations == []
    assert dict(person.export()[1:]) == {"Mine": [], "Shared": ["news"], "Private": ["diary"]}


def test_a_folder_that_went_to_the_account_since_the_preview_takes_no_link_of_the_device():
    browser = FakeBrowser(other=TREE, account_other=[])
    person = LivePerson(browser)
    person.do(groups.move_items, [key("moon")], person.group("Sea"))
    shown = person.plan()
    browser.drag(browser.find("Sea"), browser.roots["account_other"])
    assert person.apply(shown).spared == 1
    assert browser.shown()[0] == TREE[0]
