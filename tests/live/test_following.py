import pytest

from bookmark_trees import BAR, Person, key, paths_of, url
from fake_browser import FakeBrowser, LivePerson
from messy_bookmarks import links
from shoal.editor.commands import groups, items
from shoal.editor.live import saved_anew
from shoal.model.sources import LIVE

SKY, SEA = ("Sky", ["comet", "moon", "star", "sun"]), ("Sea", ["whale", "coral", "kelp", "reef"])


@pytest.fixture
def browser():
    return FakeBrowser(bar=["mail"], other=[SKY, SEA])


@pytest.fixture
def person(browser):
    return LivePerson(browser)


def assert_in_step(person):
    assert person.plan().operations == []
    assert person.export() == [("bar", person.browser.shown("bar")), *person.browser.shown()]


def test_every_kind_of_change_is_followed(browser, person):
    person.do(items.edit, key("star"), "star", "", "My note")
    browser.drag(browser.find("moon"), browser.find("Sea"), 1)
    browser.drag(browser.find("reef"), browser.find("Sea"), 0)
    browser.edit(browser.find("Sky"), title="Above")
    browser.edit(browser.find("star"), url=url("nova"), title="Quite another title")
    browser.plant([("Land", ["hill"])], browser.roots["other"], 1)
    browser.delete(browser.find("kelp"))
    assert_in_step(person)
    assert person.library.items[key("nova")].note == "My note"
    assert person.library.removed[key("kelp")].item
    assert person.remarks == [
        "In the browser: 1 link new, 2 links moved or edited, 1 link deleted, 1 folder changed."
    ]


def test_a_change_in_the_browser_outranks_one_that_was_not_yet_applied(browser, person):
    person.do(groups.move_items, [key("moon")], person.group("Sea"))
    person.do(groups.rename, person.group("Sky"), "Heavens")
    person.do(items.edit, key("sun"), "Ours", "", "")
    browser.drag(browser.find("moon"), browser.roots["bar"])
    browser.edit(browser.find("Sky"), title="Above")
    browser.edit(browser.find("sun"), title="Theirs")
    assert_in_step(person)


def test_a_link_that_is_saved_loose_is_filed_in_shoal_alone():
    browser = FakeBrowser(other=[("Bread", links("bread", 1)), ("Space", links("space"))])
    person, (link,) = LivePerson(browser), links("bread", 0, 1)
    browser.plant([link], browser.roots["other"])
    person.follow()
    assert paths_of(person.export(), "0000") == [("Bread",)]
    assert browser.shown()[-1] == link
    person.apply()
    assert browser.shown()[0][1][-1] == link


def test_what_a_sign_out_takes_comes_back_with_its_notes(browser, person):
    person.do(items.edit, key("whale"), "whale", "", "My note")
    browser.delete(browser.find("Sea"))
    assert_in_step(person)
    assert any("Follow" in version.label for version in person.library.versions.values())
    browser.plant([SEA], browser.roots["other"])
    assert person.plan().operations == []
    assert person.library.items[key("whale")].note == "My note"


def test_a_link_that_is_dragged_out_of_the_removed_is_back(browser, person):
    person.do(items.remove, [key("kelp")], person.clock())
    person.apply()
    browser.drag(browser.find("kelp"), browser.find("Sky"))
    assert person.plan().operations == []
    assert paths_of(person.export(), "kelp") == [("Sky",)]


def test_saving_a_page_anew_calls_off_its_removal_but_not_its_deletion(browser, person):
    person.do(items.remove, [key("kelp")], person.clock())
    browser.delete(browser.find("reef"))
    person.follow()
    for word in ("kelp", "reef"):
        person.do(saved_anew, key(word))
    assert_in_step(person)
    assert browser.shown()[1] == ("Sea", ["whale", "coral", "kelp"])


def test_new_ids_lose_no_edit_and_give_revert_nothing_to_touch(browser, person):
    person.do(groups.move_items, [key("moon")], person.group("Sea"))
    person.apply()
    person.do(groups.rename, person.group("Sky"), "Heavens")
    person.do(items.remove, [key("kelp")], person.clock())
    tree = person.export()
    browser.renumber()
    assert person.revert().made == 0
    assert person.export() == tree


def test_a_dropped_export_only_adds(browser, person):
    person.drop([(BAR, ["mail"]), ("Sky", SKY[1][1:]), ("Sea", [*SEA[1], "comet", "eel"])])
    browser.edit(browser.find("sun"), title="Sol")
    person.apply()
    assert browser.shown() == [("Sky", [*SKY[1][:3], "sun=Sol"]), ("Sea", [*SEA[1], "eel"])]


@pytest.mark.parametrize("has_worked_here", [False, True])
def test_a_workspace_from_the_page_joins_without_doubling(browser, has_worked_here):
    on_the_page = Person([(BAR, ["mail"]), SKY, ("Sea", [*SEA[1], "sun"])])
    on_the_page.do(groups.move_items, [key("moon")], on_the_page.group("Sea"))
    on_the_page.do(items.edit, key("kelp"), "Seaweed", "", "My note")
    browser.plant(["sun", "star"], browser.roots["bar"])
    browser.delete(browser.find("star"))
    browser.drag(browser.find("comet"), browser.find("Sea"))
    person, count = LivePerson(browser), len(browser.nodes())
    if has_worked_here:
        person.do(items.edit, key("reef"), "A reef", "", "")
    assert person.restore(on_the_page.backup()).added == 0
    person.apply()
    assert (len(browser.nodes()), set(browser.calls)) == (count, {"move", "update"})
    assert [paths_of(browser.shown(), word) for word in ("moon", "comet")] == [[("Sea",)]] * 2
    assert browser.find("Seaweed")["url"] == url("kelp")
    assert person.library.items[key("kelp")].note == "My note"


def test_another_browsers_workspace_fills_an_empty_one_and_loses_nothing(person):
    other = LivePerson(FakeBrowser())
    other.restore(person.backup())
    other.apply()
    assert (other.browser.shown("bar"), other.browser.shown()) == (["mail"], [SKY, SEA])


def test_on_the_page_the_extensions_workspace_follows_a_newer_export(person):
    on_the_page = Person()
    on_the_page.restore(person.backup())
    assert LIVE not in on_the_page.library.sources
    on_the_page.drop([(BAR, ["mail"]), ("Sky", SKY[1][1:]), ("Sea", [*SEA[1], "comet"])])
    assert paths_of(on_the_page.export(), "comet") == [("Sea",)]


def test_a_workspace_whose_export_the_browser_has_imported_joins_it_as_it_is():
    on_the_page = Person([(BAR, ["mail"]), SKY, SEA])
    on_the_page.do(groups.rename, on_the_page.group("Sky"), "Heavens")
    bar, *rest = on_the_page.export()
    person = LivePerson(FakeBrowser(bar=[*bar[1], ("Imported", rest)]))
    person.restore(on_the_page.backup())
    assert person.plan().operations == []
