"""Check links in the page, and what its findings do to the library."""

import pytest
from msgspec import json
from msgspec.structs import replace

from fetching import download, fetch
from filing import put_filings
from sample_files import NOW, drop, netscape, page
from shoal.engine.groups.filing import Filing
from shoal.engine.web.links.job import check_links
from shoal.model.folders import UNSORTED
from shoal.model.links import CheckedLink, LinkCheck
from shoal.model.settings import PROXY
from shoal.protocol.jobs.web import CheckLinks
from shoal.protocol.network import NO_SUCH_NAME, Answer, BlockedError, NoSuchNameError
from shoal.readers.feeds.link_report import LinkReport
from shoal.tree.open_proposals import open_proposals
from shoal.tree.titles import untitled_links
from working import BOOKMARKS

A, B, C = (f"https://{name}.example/page" for name in "abc")


def library_of(titles, session=None):
    lines = (
        f'<DT><A HREF="{url}" ADD_DATE="1262304000">{title}</A>' for url, title in titles.items()
    )
    return drop({"a": netscape(*lines)}, session)[0]


def checked(session, web, *urls):
    session.host.web = web
    fetch(session, check_links, CheckLinks(urls))
    return {item.url: item for item in session.library.items.values() if item.url in urls}


def report(session, *checks):
    drop({"report": json.encode(LinkReport(list(map(CheckedLink, checks))))}, session)
    proposals = open_proposals(session.library)
    return [(each.why, each.url) for each in proposals if each.why in ("dead", "moved")]


def test_only_missing_words_are_filled_in_and_never_from_a_wall():
    session = library_of({A: A, B: "Mine", C: ""})
    described = page("Theirs", head='<meta name="description" content="About">')
    items = checked(session, {A: described, B: described, C: page("Just a moment...")}, A, B, C)
    assert [(items[url].title, items[url].text) for url in (A, B, C)] == [
        ("Theirs", "About"),
        ("Mine", "About"),
        ("", ""),
    ]


def test_a_link_that_gains_a_title_is_filed_again_unless_it_was_settled():
    session = library_of({A: "", B: ""}, drop({"sample": BOOKMARKS.read_bytes()})[0])
    library = session.library
    ids = {item.url: item.id for item in library.items.values()}
    put_filings(library, {ids[A]: Filing(), ids[B]: Filing(placed="person")})
    card = library.cards[ids[B]]
    checked(session, dict.fromkeys((A, B), page("Baking sourdough bread with a rye starter")), A, B)
    assert library.filings[ids[A]].group != UNSORTED
    assert (library.filings[ids[B]].group, library.cards[ids[B]]) == (UNSORTED, card)


def test_a_refusal_is_unknown_and_points_to_other_ways():
    session = library_of({A: "A", B: "B"})
    items = checked(session, {A: BlockedError("CORS")}, A, B)
    assert (items[A].link_status, items[B].link_status) == ("unknown", "dead")
    assert download(session, check_links, CheckLinks((A,))).was_blocked
    assert not any(follows for _, follows in session.host.requests)


def test_a_proxys_404_counts_only_if_it_finds_some_page():
    session, proxy = library_of({A: "A", B: "B"}), "https://proxy.example/"
    session.library.apply(PROXY.change(proxy))
    web = {A: BlockedError(), B: BlockedError()}
    assert checked(session, web, A, B)[A].link_status == "unknown"
    assert checked(session, web | {proxy + B: page("B")}, A, B)[A].link_status == "dead"


def test_a_plain_address_is_not_dead_because_its_secure_twin_is():
    plain = A.replace("https", "http")
    items = checked(library_of({plain: "A"}), {plain: Answer(A, 404, b"")}, plain)
    assert items[plain].link_status == "unknown"


def test_the_latest_verdict_decides_what_is_proposed():
    session, dead = library_of({A: "A"}), LinkCheck(A, NOW, "dead")
    archived = [("dead", f"https://web.archive.org/web/20100101000000/{A}")]
    assert report(session, dead, LinkCheck(B, NOW, "dead")) == archived
    assert report(session, LinkCheck(A, NOW + 1, "unknown"), LinkCheck(A, 1, "alive")) == archived
    assert report(session, LinkCheck(A, NOW + 2, "moved", moved_to=B)) == [("moved", B)]
    assert report(session, LinkCheck(A, NOW + 3, "moved", moved_to="javascript:1")) == []
    assert [item.url for item in session.library.items.values()] == [A]


def test_a_refused_proposal_is_not_made_again():
    session, dead = library_of({A: "A"}), LinkCheck(A, NOW, "dead")
    report(session, dead)
    proposals = session.library.proposals
    proposals |= {key: replace(each, refused=True) for key, each in proposals.items()}
    assert report(session, dead) == []


def test_a_saved_page_is_marked_dead_but_not_proposed_for_removal():
    session, _ = drop({"saved.html": page("Rye", head=f'<link rel="canonical" href="{A}">')})
    assert report(session, LinkCheck(A, NOW, "dead")) == []
    assert [item.link_status for item in session.library.items.values()] == ["dead"]


@pytest.mark.parametrize("charset", ["bogus", "hex", "utf-7", "utf-16", "idna"])
def test_no_charset_breaks_a_check(charset):
    answer = Answer(
        A, 200, b"<title>+2AA-\xe9&#xD800;</title>", "", f"text/html; charset={charset}"
    )
    session = library_of({A: ""})
    assert checked(session, {A: answer}, A)[A].link_status == "alive"
    assert json.encode(session.library.items)


def test_a_name_that_does_not_resolve_is_dead_only_if_a_public_site_answers_after_it():
    intranet = "http://wiki.corp/page"
    session = library_of({A: "A", intranet: "Wiki", B: "B", C: "C"})
    session.host.web = dict.fromkeys((A, intranet, C), NoSuchNameError(NO_SUCH_NAME)) | {B: "up"}
    fetch(session, check_links, CheckLinks((A, intranet, B, C), private=True), has_access=True)
    statuses = {item.url: item.link_status for item in session.library.items.values()}
    assert statuses == {A: "dead", intranet: "unknown", B: "alive", C: "unknown"}


def test_a_link_that_is_only_an_icon_on_the_toolbar_stays_so():
    bar = f'<DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Bar</H3><DL><DT><A HREF="{A}"></A></DL>'
    session = drop({"a": netscape(bar, f'<DT><A HREF="{B}"></A>', f'<DT><A HREF="{C}">{C}</A>')})[0]
    assert {item.url for item in untitled_links(session.library)} == {B, C}
    items = checked(session, dict.fromkeys((A, B), page("Theirs")), A, B)
    assert (items[A].title, items[B].title) == ("", "Theirs")
