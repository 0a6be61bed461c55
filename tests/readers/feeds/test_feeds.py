import json
from html import escape

import pytest

from sample_files import atom, body_of, oai, oai_answer, only, read, rss, story
from shoal.model.errors import RefusalError


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("iso-8859-1", "Fête on the green"),
        ("windows-1251", "Библиотека открыта"),
        ("utf-16", "Ny bro over åen"),
        ("shift_jis", "自転車修理に必要な工具"),
        ("iso-8859-2", "Zażółć gęślą jaźń"),
        ("windows-1250", "Příliš žluťoučký kůň"),
        ("utf-8", "Crème fraîche"),
    ],
)
def test_encodings_and_blank_lines_before_the_declaration(encoding, title):
    feed = rss(story(title), head=f'\n\n<?xml version="1.0" encoding="{encoding}"?>')
    assert only(feed.encode(encoding)).title == title


def test_bare_ampersands_html_entities_and_control_characters():
    item = only(
        rss("<title>Q&A&nbsp;\x0b&hellip;&#1;</title><link>http://a.org/?a=1&copy=2</link>")
    )
    assert (item.title, item.url) == ("Q&A …", "http://a.org/?a=1&copy=2")


def test_declared_entities_are_not_expanded():
    head = '<!DOCTYPE rss [<!ENTITY big "laughs"><!ENTITY file SYSTEM "secret.txt">]>'
    assert only(rss("<title>&big; &file;</title>", head=head)).title == "&big; &file;"


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ('<title type="html">Oats &amp;amp; &lt;b>barley&lt;/b></title>', "Oats & barley"),
        ('<title type="text">Write &amp;amp; in a &lt;table></title>', "Write &amp; in a <table>"),
    ],
)
def test_atom_says_whether_a_title_is_html(source, title):
    assert only(atom(f"<entry><id>1</id>{source}</entry>")).title == title


def test_links_under_nested_bases():
    entry = '<entry xml:base="https://a.org/diary/"><link xml:base="2024/" href="x"/></entry>'
    assert only(atom(entry)).url == "https://a.org/diary/2024/x"


def test_rss_1():
    feed = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
      xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel/>
      <item><title>A</title><link>http://a.org</link><dc:date>1970-01-02</dc:date></item></rdf:RDF>"""
    assert only(feed).date == 86_400


def test_entries_that_differ_stay_apart():
    same = "<guid>1</guid><link>http://a.org</link>"
    feed = rss(
        f"{same}<title>A</title>",
        f"{same}<title>B</title>",
        *(f"{same}<description>{text}</description>" for text in "CD"),
    )
    assert len({item.id for item in read(feed).items}) == 4


def test_a_revised_text_is_the_same_entry():
    first, second = (
        only(rss(story("A", more=f"<description>{n} replies</description>"))) for n in (1, 2)
    )
    assert first.id == second.id


def test_images_passages_and_links():
    html = '<p>One <a href="/x">link</a></p><img src="/dot.gif" width="1">'
    html += '<img src="pond.jpg" alt="Pond">'
    html += "<script>bad()</script><p>Two</p>"
    reading = read(
        rss(story("A", "https://a.org/d/", f"<description>{escape(html)}</description>"))
    )
    body = body_of(reading)
    assert [element.text for element in body.elements] == ["One link", "Pond", "Two"]
    assert [(link.url, link.text) for link in body.links] == [("https://a.org/x", "link")]
    assert reading.items[0].image == "https://a.org/d/pond.jpg"


def test_an_enclosed_image():
    enclosure = '<enclosure url="http://a.org/p.jpg" type="image/jpeg"/>'
    assert only(rss(story("A", more=enclosure))).image == "http://a.org/p.jpg"


def test_a_script_is_no_link():
    assert only(rss(story("A", "javascript:alert(1)"))).url is None


def test_json_feed_posts_without_titles():
    post = {"id": 7, "content_text": "Swifts <are> back", "authors": [{"name": "Ada"}]}
    item = only(json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": [post]}))
    assert (item.title, item.authors) == ("Swifts <are> back", ("Ada",))


def test_a_cut_feed_is_refused():
    with pytest.raises(RefusalError, match="cut short"):
        read(rss(story("A"), story("B"))[:-30])


def test_opml_folders_and_bare_ampersands():
    (first, second) = read("""<opml><body><outline text="Arts & crafts"><outline title="A > B"
        xmlurl="http://a.org/?c=1&copy=2"></outline></outline><outline text="B" xmlUrl="feed://b.org/rss"/>
        </body></opml>""").feeds
    assert (first.title, first.url, first.folder) == (
        "A > B",
        "http://a.org/?c=1&copy=2",
        ("Arts & crafts",),
    )
    assert (second.url, second.folder) == ("https://b.org/rss", ())


def test_oai_deleted_records_and_errors():
    reading = read(oai("Tides", more='<record><header status="deleted"/></record>'))
    assert ([item.title for item in reading.items], reading.skipped.total()) == (["Tides"], 1)
    with pytest.raises(RefusalError, match="badVerb"):
        read(oai_answer('<error code="badVerb"/>'))


def test_a_footer_on_every_entry_is_left_out():
    texts = [escape(f"<p>Story {number}</p><p>Thanks for reading</p>") for number in range(5)]
    feed = rss(
        *(story(text[9:16] + "!", more=f"<description>{text}</description>") for text in texts)
    )
    assert [item.text for item in read(feed).items] == [f"Story {number}" for number in range(5)]


def test_a_servers_warning_before_the_feed():
    assert only(rss(story("A"), head='Warning: out of date\n<?xml version="1.0"?>')).title == "A"
