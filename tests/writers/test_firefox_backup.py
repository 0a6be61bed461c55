import json

import pytest

from awkward_links import TOO_LONG, backup, folder, link, tagged
from bookmark_trees import Person, url
from shoal.editor.commands import groups
from shoal.tree.snapshots import for_browser
from shoal.writers.browser_steps import browser_steps
from shoal.writers.firefox import write_firefox_backup

SKY = folder("Sky", link(url("comet")), id=7, guid="skyskyskysky")


def menu(person):
    written = "".join(write_firefox_backup(for_browser(person.library), person.library))
    return json.loads(written)["children"][0]["children"]


def losses(person):
    return browser_steps(person.library, for_browser(person.library))["firefox"].losses


@pytest.mark.parametrize(
    ("tag", "written"),
    [("Bach, J. S.", "Bach; J. S."), ("a" * 101, "a" * 99 + "…"), ("😀" * 51, "😀" * 49 + "…")],
)
def test_a_tag_is_respelt_so_that_it_stays_one_tag(tag, written):
    person = Person(tagged("fugue", tag, "b" * 100))
    assert menu(person)[0]["tags"] == f"{written},{'b' * 100}"
    assert losses(person).startswith("The file respells 1 tag:")


def test_bookmark_html_keeps_a_tag_with_a_comma_whole_too():
    assert 'TAGS="Bach; J. S.,organ"' in Person(tagged("fugue", "Bach, J. S.", "organ")).html()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("place:folder=7&sort=1", "place:parent=skyskyskysky&sort=1"),
        ("place:folder=2&folder=7", "place:parent=menu________&parent=skyskyskysky"),
        ("place:folder=9&type=7&queryType=1", "place:tag=R%26D"),
        ("place:folder=TOOLBAR", "place:folder=TOOLBAR"),
        ("place:parent=toolbar____v", "place:parent=toolbar____v"),
    ],
)
def test_an_old_query_gets_the_guid_or_the_tag_for_its_number(old, new):
    person = Person(backup(link(old), SKY, tags=[folder("R&D", id=9)]))
    assert (menu(person)[0]["uri"], losses(person)) == (new, "")


@pytest.mark.parametrize("guid", ["spacespace00", ""])
def test_a_query_follows_its_folder_into_a_merge(guid):
    space = folder("Space", link(url("moon")), guid=guid)
    person = Person(backup(link("place:parent=skyskyskysky"), SKY, space))
    person.do(groups.merge, person.group("Sky"), person.group("Space"))
    query, heir = menu(person)
    assert (query["uri"], losses(person)) == (f"place:parent={heir['guid']}", "")
    assert heir["guid"] == (guid or SKY["guid"])


@pytest.mark.parametrize(
    ("nodes", "told"),
    [
        ([link(url("a"), tags="x,y", keyword="k"), link(url("a"), keyword="k")], ""),
        ([link("place:folder=70"), link("place:parent=gonegonegone")], "2 saved searches will"),
        ([*map(link, TOO_LONG)], "Firefox leaves out 2 links with an address of over 65,536"),
        ([link(url("a"), keyword="K"), link(url("b"), keyword="k")], "Firefox leaves out 1 keyw"),
        ([link(url("a"), keyword="j"), link(url("a"), keyword="k")], "Firefox leaves out 1 keyw"),
        ([link(url("a"), title="long " * 900)], "Firefox cuts 1 title"),
        ([link("http://a b.org/")], "Firefox cannot read the address of 1 link,"),
    ],
)
def test_a_loss_is_counted_and_told_only_if_there_is_one(nodes, told):
    said = losses(Person(backup(SKY, *nodes)))
    assert said.startswith(told)
    assert said.count(".") == bool(told)
