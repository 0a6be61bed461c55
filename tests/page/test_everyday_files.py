"""Notes, exports and references in Pyodide, whose Python and libraries are not the host's."""

import plistlib

from playwright.sync_api import expect

from sample_files import PROSE, page
from shoal.bench.made_files import zipped

ID = "0123456789abcdef" * 2
BIBTEX = '@article{marsh19, title = {Tides}, author = {M{\\"u}ller, Jon}, year = 2019, x = {kept}}'
FILES = {
    "Rye.md": "---\ntitle: >\n  Rye: a guide\n---\nAdd [[Salt|sea salt]].",
    "Deep.md": f"---\nkey: {'[' * 3000}\n---\nStill read.",
    "page.html": page("Marks", f'<p title="<!--">{PROSE}<iframe><p>No</p></iframe><![what]> End.'),
    "Stars.webloc": plistlib.dumps({"URL": "https://example.org/s"}, fmt=plistlib.FMT_BINARY),
    f"Links {ID}.csv": "Name,URL\nOats,https://example.org/o\n",
    f"Links {ID}/Oats {ID}.md": "# Oats\n\nURL: https://example.org/o\n\nSoak them.",
    "book.enex": "<en-export><note><title>Knots</title><content>Tie.</content></note></en-export>",
    "works.bib": BIBTEX,
}


def test_everyday_files_are_read_and_a_reference_leaves_as_it_came(app):
    app.add(("mine.zip", zipped(FILES)))
    assert {item["title"]: item["text"] for item in app.items()} == {
        "Rye: a guide": "Add sea salt.",
        "Deep": "Still read.",
        "Marks": f"{PROSE} End.",
        "Stars": "",
        "Oats": "Oats\n\nSoak them.",
        "Knots": "Tie.",
        "Tides": "",
    }
    app.open()
    app.search("tides")
    app.show("list")
    expect(app.page.locator(".snippets")).to_contain_text("Müller 2019")
    assert "x = {kept}" in app.export("bibtex").read_text()
    assert "ID  - marsh19" in app.export("ris").read_text()
    assert "[@marsh19]" in app.export("markdown").read_text()
