import pytest

from sample_files import PROSE, body_of, page, read
from shoal.readers.markup import read_markup, without_markup


@pytest.mark.parametrize(
    "between",
    [
        '<p title="<!--">',
        '<p title="<script>" data-a="a > b">',
        "<p><script>s = '<div><!--'</script>",
        "<p><![if !supportLists]><![endif]>",
        "<p><svg><title>Icon</title><svg></svg><text>Icon</text></svg>",
        "<p><iframe><p>No frames</p></iframe>",
    ],
)
def test_markup_in_attributes_and_unseen_elements_loses_nothing(between):
    html = f"<p>{PROSE}{between}Last words."
    assert read_markup(html).text == f"{PROSE}\n\nLast words."
    assert body_of(read(page("A", html))).text == f"{PROSE}\n\nLast words."


def test_two_breaks_end_a_passage():
    assert read_markup("a<br>b<br> <br/>c").text == "a b\n\nc"


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("<i>Quercus</i> &amp; CO<sub>2</sub> at p < 0.05", "Quercus & CO2 at p < 0.05"),
        ("&lt;i&gt;Quercus&lt;/i&gt;", "Quercus"),
        ("The <b> element, for x<y and y>z", "The <b> element, for x<y and y>z"),
    ],
)
def test_a_field_is_markup_only_if_it_closes_a_tag(field, text):
    assert without_markup(field) == text


def test_html_in_an_attribute_of_opml():
    outline = '<outline text="A" description="<a href="http://b.org">B</a>" xmlUrl="http://a.org"/>'
    assert [feed.url for feed in read(f"<opml>{outline}</opml>").feeds] == ["http://a.org"]


def test_an_unknown_marked_section_is_a_comment():
    assert read_markup("a<![what]>b").text == "ab"
