from base64 import b64encode
from hashlib import md5

import pytest

from sample_files import body_of, only, read
from shoal.bench.made_files import png


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("---\nid: 7\ntitle: >\n  Tides: a\n  guide\n---\n# Other\nText", "Tides: a guide"),
        ("---\n# a comment\n\"title\": 'It''s 1.10'\nmeta:\n  title: No\n---\nText", "It's 1.10"),
        ("---\ntitle: Tides: a guide\n---\nText", "Tides: a guide"),
        ('+++\ntitle = "Tides"\ndate = 2019-03-14\n+++\nText', "Tides"),
        ("title:: Tides\n\n- Text", "Tides"),
        ("![](logo.png)\n\nTides\n=====\nText", "Tides"),
        ("## Summary\nText", "Rye starter"),
        ("# Summary\nText", "Rye starter"),
        ("# Feeding\nText\n# Storing\nText", "Rye starter"),
        ("Text\n\n# Feeding\nText", "Rye starter"),
        ("---\n\nText\n\n---\nMore", "Rye starter"),
    ],
)
def test_a_notes_title(text, title):
    reading = read(text, "Vault/Rye starter.md")
    assert reading.items[0].title == title
    assert "Text" in body_of(reading).text


def test_front_matter_as_a_clipper_writes_it():
    item = only(
        '---\nsource: "https://a.org"\nauthor:\n  - "[[Ada Roe]]"\ncreated: 1970-01-02\n'
        'tags: ["#bread", slow food]\naliases: [Levain]\n---\n#baking\n\nStep #two',
        "Rye.md",
    )
    assert (item.url, item.authors, item.date) == ("https://a.org", ("Ada Roe",), 86_400)
    assert (item.tags, item.link_names) == (("bread", "slow food", "baking"), ("rye", "levain"))


def test_wiki_links_read_as_their_words():
    item = only(
        "Use [[Food/Flour#Kinds|rye <b>]] and [[Salt]], not `[[code]]` or [oil](Olive%20oil.md)."
        " ![[crumb.png|300]]",
        "Rye.md",
    )
    assert item.text == "Use rye <b> and Salt, not [[code]] or oil."
    assert item.links_to == ("flour", "salt", "olive oil")


def test_an_evernote_notebook_is_its_notes():
    def note(title, content, more=""):
        return f"<note><title>{title}</title><content><![CDATA[{content}]]></content>{more}</note>"

    picture = f"<resource><data>{b64encode(png()).decode()}</data><mime>image/png</mime></resource>"
    rye = note(
        "Rye",
        f'<?xml version="1.0"?><en-note>Wait.<en-media hash="{md5(png()).hexdigest()}"/></en-note>',
        "<created>19700102T000000Z</created><tag>bread</tag><note-attributes>"
        f"<source-url>https://a.org</source-url></note-attributes>{picture}",
    )
    logins = note("Logins", "<div>Password: a</div><div>Password: b</div>")
    reading = read(f"<en-export>{rye}{logins}{note('Oats', '')}</en-export>")
    first, second = reading.items
    assert (first.title, first.text, first.url) == ("Rye", "Wait.", "https://a.org")
    assert (first.date, first.tags, second.title) == (86_400, ("bread",), "Oats")
    assert reading.blobs[first.image] == png()
    assert reading.warnings == ["Skipped, note that holds passwords or card numbers: note 2."]


def test_a_name_from_macos_is_the_name_that_links_use():
    assert only("Text", "Cre\u0300me.md").link_names == only("[[Crème]]", "A.md").links_to
