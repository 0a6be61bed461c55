"""The readers in Pyodide, whose Python and libraries are not the host's."""

import random

from playwright.sync_api import expect

from sample_files import MARKUP, PROSE, mangled, oai_answer, one_of_each, rss, story
from shoal.bench.made_files import zipped
from shoal.bench.made_pdf import make_pdf


def test_every_format_is_read_and_markup_stays_text(app):
    names = list(one_of_each(""))
    files = [
        (name, one_of_each(f"{name} {MARKUP}", f"https://example.org/{number}")[name])
        for number, name in enumerate(names)
    ]
    app.add(*files, (f"{MARKUP}.json", "{"))
    assert sorted(item["title"] for item in app.items()) == sorted(
        f"{name} {MARKUP}" for name in names
    )
    app.click("#tabs >> text=Feeds")
    app.page.dblclick(".story >> nth=0")
    expect(app.page.locator("dialog h2")).to_contain_text(MARKUP)
    expect(app.page.locator("#report")).to_contain_text(MARKUP)
    assert not app.page.locator("img[src=x]").count()


def test_damaged_and_endlessly_nested_files_are_listed(app):
    chance = random.Random(0)
    files = {
        f"{name} {n}": mangled(data, chance)
        for name, data in one_of_each("Crème").items()
        for n in range(15)
    }
    files |= {
        "deep json": "[" * 100_000,
        "deep page": "<html>" + "<p><b>" * 5000,
        "deep text": "# A\n" + ">" * 5000,
    }
    files["deep feed"] = rss(story("A", more="<a>" * 5000 + "</a>" * 5000))
    files["deep records"] = oai_answer("<a>" * 100_000 + "</a>" * 100_000)
    app.add(("damaged.zip", zipped(files)))
    expect(app.page.locator("#report")).to_contain_text("200 levels")
    assert app.items()


def test_a_folder_twice_adds_nothing_and_its_documents_outlast_a_restart(app, tmp_path):
    (folder := tmp_path / "Papers").mkdir()
    (folder / "rye.pdf").write_bytes(make_pdf([[PROSE]], title="Rye", picture=b"\1\2\3"))
    for report in ("1 added", "0 added, 1 already there"):
        app.job(lambda: app.page.set_input_files("#import-folder", folder))
        expect(app.page.locator("#report")).to_contain_text(report)
    app.open()
    app.search("rye")
    app.show("list")
    app.page.click(".snippets >> text='Read'")
    expect(app.page.locator(".reader")).to_contain_text(PROSE)
    expect(app.page.locator(".reader img")).to_have_js_property("naturalWidth", 120)


def test_pasted_addresses(app):
    paste = """text => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
    }"""
    app.job(lambda: app.page.evaluate(paste, "https://a.example/1\nhttps://a.example/2"))
    assert len(app.items()) == 2
