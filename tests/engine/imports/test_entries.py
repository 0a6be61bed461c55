"""An entry stays one item through whatever its publisher does to it."""

import asyncio

import pytest
from msgspec.structs import replace

from fetching import fetch
from local_host import LocalHost
from sample_files import PROSE, read, rss, story, titles
from shoal.engine.session import Session
from shoal.engine.web.feeds import subscribe
from shoal.engine.web.reading_list import list_entries
from shoal.model.feeds import feed_id
from shoal.model.items import Removal, body_key
from shoal.protocol.jobs.web import ListRequest, Subscribe

MAIN, SECTION = "https://a.example/feed", "https://a.example/sport/feed"
FIRST = {"title": "Bridge closes", "link": "/1", "guid": "g1", "day": 1, "text": "For repairs."}
OTHER = {"title": "Cup final lost", "link": "/2", "guid": "g2", "day": 2, "text": "On penalties."}


def feed(*entries, site="https://a.example/"):
    def entry(title, link, guid, day, text):
        parts = {
            "title": title,
            "link": link and "https://a.example" + link,
            "guid": guid,
            "pubDate": day and f"{day:02} Jan 2027 09:00:00 GMT",
            "description": text,
        }
        xml = "".join(f"<{name}>{value}</{name}>" for name, value in parts.items() if value)
        return xml.replace("<guid>", '<guid isPermaLink="false">')

    return rss(*(entry(**each) for each in entries)).replace(
        "<title>", f"<link>{site}</link><title>", 1
    )


def fetched(*feeds, session=None, url=MAIN):
    session = session or Session(LocalHost())
    for content in feeds:
        session.host.web = {url: content}
        report = fetch(session, subscribe, Subscribe(url))
    return session, report


EDITS = {
    "headline": {"title": "Harbour crossing shut for a year"},
    "headline and date": {"title": "Harbour crossing shut", "day": 3},
    "tracking": {"link": "/1?utm_source=rss#xtor=RSS-1"},
    "unknown tracking": {"link": "/1?via=reader"},
    "guid": {"guid": "new"},
    "text": {"text": "Quite other words."},
}


@pytest.mark.parametrize("lacks", [{}, {"guid": ""}, {"day": 0}], ids=str)
@pytest.mark.parametrize("beside", [[], [OTHER]], ids=len)
@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edited_entry_is_not_added_again(edit, beside, lacks):
    edited = FIRST | edit | lacks
    session, report = fetched(feed(FIRST | lacks, *beside), feed(edited, *beside))
    assert (report.added, report.updated) == (0, "title" in edit)
    assert report.read == 1 + len(beside)
    assert edited["title"] in titles(session)


def test_the_guid_holds_an_entry_whose_link_changes_with_its_headline():
    edited = FIRST | {"link": "/harbour-crossing", "title": "Harbour crossing shut"}
    assert titles(fetched(feed(FIRST), feed(edited))[0]) == [edited["title"]]


def test_a_new_channel_link_doubles_nothing():
    assert not fetched(feed(FIRST, OTHER), feed(FIRST, OTHER, site="https://new.example/"))[1].added


@pytest.mark.parametrize(
    "shared",
    [{"guid": "g"}, {"guid": "g", "day": 1}, {"guid": "g", "link": "/today"}, {"link": "/"}],
)
@pytest.mark.parametrize("at_once", [True, False])
def test_different_stories_stay_apart_whatever_they_share(shared, at_once):
    first, other = FIRST | shared, OTHER | shared
    feeds = [feed(first, other)] if at_once else [feed(first), feed(other)]
    session, _ = fetched(*feeds, *feeds, feed(other, first))
    assert titles(session) == [FIRST["title"], OTHER["title"]]


def test_a_removed_entry_stays_away_after_an_edit_even_once_the_trash_is_emptied():
    session, _ = fetched(feed(FIRST))
    session.library.removed[session.library.items.popitem()[0]] = Removal(0)
    edited = FIRST | EDITS["headline"] | EDITS["tracking"]
    assert fetched(feed(edited), session=session)[1].skipped == {"removed earlier": 1}


@pytest.mark.parametrize("edit", [{}, EDITS["headline"], EDITS["tracking"]], ids=str)
@pytest.mark.parametrize("stored_under", [MAIN, SECTION])
def test_entries_that_were_stored_without_a_guid_are_recognised(edit, stored_under):
    """Version 1 stored each under the id that the reader gives."""
    session = Session(LocalHost())
    for item in read(feed(FIRST, OTHER)).items:
        session.library.items[item.id] = replace(
            item, guid="", feed=feed_id(stored_under), read=True
        )
    for url in (MAIN, SECTION):
        fetched(feed(FIRST | edit, OTHER), session=session, url=url)
    marks = [(item.guid, item.read) for item in session.library.items.values()]
    assert marks == [("g1", True), ("g2", True)]


def test_the_persons_title_outlasts_the_publishers():
    session, _ = fetched(feed(FIRST))
    (item,) = session.library.items.values()
    session.library.items[item.id] = replace(item, title="Mine", edited=("title",))
    fetched(feed(FIRST | EDITS["headline"]), session=session)
    assert titles(session) == ["Mine"]


def test_a_story_in_two_feeds_is_one_item_listed_under_both():
    session, _ = fetched(feed(FIRST, OTHER))
    fetched(feed(OTHER), feed(OTHER | EDITS["headline"]), session=session, url=SECTION)
    lists = [ListRequest("all", "newest", feed_id(url)) for url in (MAIN, SECTION)]
    assert [len(asyncio.run(list_entries(session, each))) for each in lists] == [2, 1]
    assert len(session.library.items) == 2


def test_a_body_is_stored_under_the_lasting_id():
    session, _ = fetched(rss(story("Long", more=f"<description>{PROSE * 9}</description>")))
    assert list(session.host.blobs) == [body_key(*session.library.items)]
