import zlib
from base64 import b64encode

import pytest

from sample_files import PROSE, body_of, only, page, read
from shoal.bench.made_files import png
from shoal.bench.made_pdf import make_pdf
from shoal.model.errors import RefusalError
from shoal.readers.documents.pdf_text import mend_letters


def test_a_page_without_its_navigation():
    content = f"""<nav><a href="/">Home</a></nav>
        <div class="has-sidebar"><article><h1>Rye loaf</h1>
        <p>{PROSE} <a href="spelt">Spelt</a>
        <figure><img src="loaf.jpg" alt="Alt"><figcaption>Crumb</figcaption>
        </figure><p>{PROSE}<div class="share">Share this</div></article></div>
        <div id="comments">{f"<p>{PROSE} Me too.</p>" * 9}</div><footer>Imprint</footer>"""
    reading = read(
        page("Rye loaf | Bakery", content, '<link rel="canonical" href="https://a.org/b/rye">')
    )
    (item,), body = reading.items, body_of(reading)
    assert (item.title, item.url, item.image) == (
        "Rye loaf",
        "https://a.org/b/rye",
        "https://a.org/b/loaf.jpg",
    )
    assert [element.text for element in body.elements] == [
        "Rye loaf",
        f"{PROSE} Spelt",
        "Crumb",
        PROSE,
    ]
    assert [link.url for link in body.links] == ["https://a.org/b/spelt"]


def test_an_embedded_image_is_stored():
    reading = read(page("A", f'<img src="data:image/png;base64,{b64encode(png()).decode()}">'))
    assert reading.blobs[reading.items[0].image] == png()


def test_a_page_saved_as_one_file():
    parts = [
        "Content-Type: text/html\nContent-Location: https://a.org/rye\n\n"
        + page("Rye", '<img src="p.png">'),
        "Content-Type: image/png\nContent-Location: https://a.org/p.png\n"
        "Content-Transfer-Encoding: base64\n\n" + b64encode(png()).decode(),
    ]
    head = "From: <Saved by Blink>\nContent-Type: multipart/related; boundary=b\n"
    reading = read("\n--b\n".join([head, *parts]) + "\n--b--\n")
    assert reading.items[0].url == "https://a.org/rye"
    assert reading.blobs[reading.items[0].image] == png()


def test_markdown_front_matter():
    item = only(
        '---\ntitle: "Rye"\ndate: 1970-01-02\ntags:\n  - bread\n  - slow food\n---\nSome *text*.'
    )
    assert (item.title, item.date, item.tags, item.text) == (
        "Rye",
        86_400,
        ("bread", "slow food"),
        "Some text.",
    )


def test_a_text_is_known_by_its_words_and_not_by_how_it_was_saved():
    text = f"Rye\n\n{PROSE}\n"
    assert only(text, "a.txt").id == only(text.replace("\n", "\r\n").encode("utf-16"), "b.txt").id


def test_an_image_is_titled_by_its_name():
    reading = read(png(), "trips/harbour_at_dusk.png")
    assert (reading.items[0].title, reading.items[0].was_in[0].names) == (
        "harbour at dusk",
        ("trips",),
    )
    assert reading.blobs == {reading.items[0].image: png()}


def test_hyphens_are_mended_unless_the_word_has_one():
    lines = [
        "A well-known guide to the identi-",
        "fication of herbs is also a well-",
        "known aid in Anglo-",
        "Saxon studies.",
    ]
    assert body_of(read(make_pdf([lines]))).text == (
        "A well-known guide to the identification of herbs "
        "is also a well-known aid in Anglo-Saxon studies."
    )


def test_ligatures_and_loose_accents():
    assert mend_letters("wild\ufb02ower M¨uller") == "wildflower Müller"


@pytest.mark.parametrize(
    ("stated", "title"),
    [
        ("Meadows", "Meadows"),
        ("", "Meadow plants"),
        ("Microsoft Word - final.doc", "Meadow plants"),
        ("untitled", "Meadow plants"),
        ("S0140_6736", "Meadow plants"),
        ("Untitled women of science", "Untitled women of science"),
    ],
)
def test_a_junk_title_gives_way_to_the_heading(stated, title):
    assert only(make_pdf([[PROSE] * 3], title=stated, heading="Meadow plants")).title == title


def test_running_heads_and_page_numbers_are_left_out():
    pages = [
        ["Journal of Bread", f"{PROSE} {letter}.", f"{letter} too.", f"Page {n}"]
        for n, letter in enumerate("ABCD")
    ]
    text = body_of(read(make_pdf(pages))).text
    assert ("Journal" in text, "Page" in text, text.count(PROSE)) == (False, False, 4)


def test_a_pdfs_image_keeps_its_colour_and_caption():
    reading = read(make_pdf([[PROSE, "Figure 1: A loaf."]], picture=b"\xc8\x64\x0a"))
    picture = body_of(reading).elements[-1]
    data = reading.blobs[picture.image]
    assert picture.text == "Figure 1: A loaf."
    assert zlib.decompress(data[data.index(b"IDAT") + 4 :])[:4] == b"\0\xc8\x64\x0a"


def test_a_scanned_pdf_is_listed_as_such():
    reading = read(make_pdf([[]], picture=b"\1\2\3"), "tax letter.pdf")
    assert reading.items[0].title == "tax letter"
    assert "scanned" in reading.warnings[0]


def test_a_locked_pdf_is_listed_as_such():
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>/Root" % (b"o" * 32, b"u" * 32)
    with pytest.raises(RefusalError, match="locked"):
        read(make_pdf([[PROSE]]).replace(b"/Root", lock))


def test_bibtex():
    first, second, third = read(r"""Exported today
        @string{at = "Tides"}
        @article{a, title = {{G}\"{o}del, 50% \& more}, author = {Roe, Ada and {Salt and Sons}},
          year = 1970, month = feb, url = {http://a.org/~x\_y}}
        @book{b, TITLE = at, doi = {10.1000/xyz}}
        @book{b, title = "Same key"}""").items
    assert (first.title, first.authors) == ("Gödel, 50% & more", ("Roe, Ada", "Salt and Sons"))
    assert (first.date, first.url) == (31 * 86_400, "http://a.org/~x_y")
    assert (second.title, second.url) == ("Tides", "https://doi.org/10.1000/xyz")
    assert third.title == "Same key"


def test_one_work_from_two_databases_is_one_item():
    ris = "TY - JOUR\nT1 - Tides,\n  revisited.\nDO\xa0– https://doi.org/10.1000/XYZ\nER -\n"
    assert only(ris).id == only("@book{a, title={Tides, Revisited}, doi={10.1000/xyz}}").id


@pytest.mark.parametrize(
    "cut",
    ["TY  - JOUR\nTI  - A\nER  - \nTY  - JOUR\nTI  - B", "@book{a, title={A}}\n@book{b, title={B"],
)
def test_a_cut_record_is_counted(cut):
    reading = read(cut)
    assert (len(reading.items), reading.skipped.total(), len(reading.warnings)) == (1, 1, 1)


def test_a_pdf_loses_its_titles_footnote_mark_and_its_dot_leaders():
    reading = read(make_pdf([["Grasses . . . . . 3", PROSE, PROSE]], heading="A* in meadows*"))
    assert reading.items[0].title == "A* in meadows"
    assert "Grasses … 3" in body_of(reading).text
