import struct
from html import escape

import pytest
from playwright.sync_api import expect

from search_library import ITEMS, PYTHON_HITS, bookmarks
from search_steps import listed, press, status
from shoal.model.items import Item


def test_hits_come_as_one_types_with_the_word_marked(python):
    python.show("list")
    python.job(lambda: python.page.fill("#search", ""))
    python.page.locator("#search").press_sequentially("sourd")
    python.wait()
    assert status(python).startswith("21 hits")
    assert set(python.page.locator(".snippets h4 mark").all_text_contents()) == {"Sourdough"}


def test_nonsense_finds_nothing_and_says_so(python):
    for view in ("list", "sammon", "dendro", "radial", "map"):
        python.show(view)
        python.search("xqzzyv")
        assert python.page.get_by_text("Nothing was found for “xqzzyv”.").is_visible()
    assert python.items() == []


def test_the_export_holds_the_hits_in_order_with_their_clusters(python):
    python.show("list")
    rows = python.items()
    assert len(rows) == PYTHON_HITS
    assert [row["title"] for row in rows][:25] == listed(python)[:25]
    senses = {(row["url"].split(".")[0], *row["group"]) for row in rows}
    assert len(senses) == len({group for _, group in senses}) == 3
    press(python, "Clear")
    assert len(python.items()) == len(ITEMS)


def test_hits_light_up_on_the_map(python):
    python.show("map")
    pictures = [python.export("png").read_bytes()]
    for query in ("sourdough", "python"):
        python.search(query)
        pictures.append(python.export("png").read_bytes())
    assert pictures[0] == pictures[2] != pictures[1]


def test_a_keyword_chip_narrows_the_query(python):
    python.show("list")
    python.job(python.page.locator(".refiners").get_by_text("snake").click)
    assert python.page.input_value("#search") == "python +snake"
    assert status(python).startswith("10 hits")


def test_a_filter_writes_its_operator(python):
    python.show("list")
    python.page.get_by_role("button", name="Filters").click()
    python.job(python.page.get_by_role("button", name="comedy.example").click)
    assert python.page.input_value("#search") == "python site:comedy.example"
    python.page.get_by_role("button", name="Filters").click()
    python.job(python.page.get_by_role("button", name="1973").click)
    assert listed(python) == ["Monty Python comedy on parrot and knights"]


def test_more_like_this_is_a_level_that_back_leaves(python):
    python.show("list")
    python.page.locator(".snippets li", has_text="terrarium").first.locator("small").click()
    press(python, "More like this", "#details")
    assert "terrarium" in listed(python)[0]
    assert all("snake" in title for title in listed(python)[:10])
    press(python, "Back")
    assert status(python) == f"{PYTHON_HITS} hits · level 1"


def test_the_count_and_keywords_only_can_be_set(python):
    python.show("sammon")
    page = python.page
    page.get_by_role("button", name="Clustering").click()
    while_it_computes = """async slider => {
      for (slider.value of [4, 5, 6]) {
        slider.dispatchEvent(new Event("change"));
        await new Promise(resolve => setTimeout(resolve, 3));
      }
    }"""
    python.job(lambda: page.get_by_role("slider", name="Clusters").evaluate(while_it_computes))
    python.wait()
    assert page.locator("[data-part]").count() == 6
    python.job(lambda: page.get_by_role("slider", name="Similarity").fill("-0.5"))
    assert page.locator("[data-part]").count() < 3
    python.job(page.get_by_label("As many clusters").check)
    python.job(page.get_by_label("Keywords only").check)
    python.job(lambda: page.get_by_role("slider", name="Keywords used").fill("2"))
    assert "Other6" in page.locator(".legend .chip").all_text_contents()
    python.job(page.get_by_label("Keywords only").uncheck)


def test_as_published_names_clusters_by_their_keywords(python):
    python.click("#menu-more button:has-text('As published')")
    assert "programming" in {name for row in python.items() for name in row["group"]}
    python.click("#menu-more button:has-text('As published')")


def test_with_no_query_a_view_shows_the_library_or_the_selected_group(python):
    python.show("sammon")
    press(python, "Clear")
    assert status(python).startswith(f"{len(ITEMS)} items")
    group = python.items()[0]["group"][0]
    size = sum(row["group"][:1] == [group] for row in python.items())
    python.job(python.page.locator("#sidebar").get_by_text(group, exact=True).click)
    assert status(python).startswith(f"{size} items")


@pytest.mark.parametrize("view", ["list", "sammon", "dendro", "radial"])
def test_every_view_exports_a_picture_of_its_hits(python, view):
    python.show(view)
    picture = python.export("png").read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert min(struct.unpack(">II", picture[16:24])) > 800
    python.search("sourdough")
    assert python.export("png").read_bytes() != picture


def test_odd_libraries_draw_and_their_text_stays_text(app):
    views = ("list", "sammon", "dendro", "radial")
    for view in views:
        app.show(view)
        assert app.page.get_by_text("The library is empty").is_visible()
    attack = '<img src=x onerror="alert(1)"> & <script>'
    titles = [f"Lonely {attack}", "Pair one", "Pair two", *["Same again"] * 5]
    app.add(
        bookmarks([Item("", t, f"https://a.example/{n}", date=1) for n, t in enumerate(titles)])
    )
    for query, count in {"lonely": 1, "pair": 2, "again": 5}.items():
        app.search(query)
        for view in views:
            app.show(view)
            assert len(listed(app)) == count
            assert view == "list" or app.page.locator(".sheet circle").count() > 0
            assert app.page.locator("#middle :is(img, script)").count() == 0
    app.search("lonely")
    assert listed(app) == [f"Lonely {attack}"]


def test_a_documents_snippet_and_the_reader_show_a_match_deep_in_it(app):
    filler = "<p>The committee met again and agreed to meet once more in the spring.</p>" * 80
    passage = escape("At last the zeppelin <landed> in the meadow behind the old mill.")
    app.add(("minutes.html", f"<title>Minutes</title><article>{filler}<p>{passage}</p></article>"))
    app.show("list")
    app.search("zeppelins")
    app.page.locator(".snippets p mark", has_text="zeppelin").wait_for()
    app.page.locator(".snippets").get_by_role("button", name="Read").click()
    mark = app.page.locator(".reader mark")
    assert mark.text_content() == "zeppelin"
    assert "<landed>" in app.page.locator(".reader").text_content()
    app.page.keyboard.press("Escape")
    app.search('"the meadow" committee')
    app.page.locator(".snippets p mark", has_text="the meadow").wait_for()
    app.page.locator(".snippets small").click()
    app.page.locator("#details").get_by_role("button", name="Read").click()
    current = app.page.locator(".reader mark.current")
    assert current.text_content() == "the meadow"
    expect(current).to_be_in_viewport()
    app.page.get_by_role("button", name="Next match").click()
    assert app.page.get_by_text("Match 1 of").is_visible()
    app.page.keyboard.press("Escape")
    app.page.locator("#details").get_by_role("button", name="Edit").click()
    app.page.get_by_label("Note", exact=True).fill("Ask the quartermaster")
    press(app, "Save")
    app.search("quartermaster")
    assert app.page.locator(".own-note mark").text_content() == "quartermaster"


def test_a_view_of_a_group_that_has_gone_shows_the_library(app):
    app.add(bookmarks(ITEMS[:20]))
    app.add(bookmarks())
    app.page.locator("#sidebar").get_by_text(app.items()[-1]["group"][0], exact=True).click()
    app.show("sammon")
    app.click("#undo")
    assert status(app).startswith("20 items")


def test_the_hits_follow_the_library(app):
    app.add(bookmarks(ITEMS[:20]))
    app.show("list")
    app.search("python")
    app.add(bookmarks())
    assert status(app).startswith(f"{PYTHON_HITS} hits")
    app.click("#undo")
    assert status(app).startswith("20 hits")


def test_a_correction_and_a_hint_are_announced_and_the_address_keeps_the_search(python):
    page = python.page
    python.show("list")
    python.search("pyhton")
    assert status(python).startswith(f"{PYTHON_HITS} hits")
    press(python, "Search for “pyhton” instead")
    assert page.get_by_text("Nothing was found").is_visible()
    python.search("kind:video")
    assert "kind: takes bookmark" in page.locator(".remarks").text_content()
    python.search("python")
    page.locator(".legend .chip").first.click()
    python.job(page.locator("#results").get_by_role("button", name="Drill down").dblclick)
    assert status(python) == "15 hits · level 2"
    for level in ("1 hit · level 3", "15 hits · level 2"):
        page.get_by_role("button", name="Filters").click()
        python.job(page.get_by_role("button", name="1973").click)
        assert status(python) == level
    python.show("sammon")
    page.reload()
    python.wait()
    assert status(python) == f"{PYTHON_HITS} hits · level 1"
    assert page.url.endswith("#view=sammon&q=python")
    assert page.evaluate("[history.state, document.body.dataset.showing]") == [0, "sammon"]


def test_actions_apply_to_what_is_listed_and_an_edit_keeps_the_place(python):
    page = python.page
    python.show("list")
    page.locator(".legend .chip").nth(1).click()
    page.get_by_role("button", name="Select all").click()
    page.locator(".keyword-table").get_by_label("terrarium").check()
    python.wait()
    assert len(python.items()) == 4
    assert page.locator("#details h2").first.text_content() == "4 items selected"
    assert python.export("markdown").read_text().startswith("# Search: python › ")
    colours = "marks => new Set(marks.map(mark => getComputedStyle(mark).color)).size"
    assert page.locator(".snippets li").first.locator("small").text_content().count(" · ") == 2
    python.search("snake")
    assert page.locator(".snippets small mark").count() > 0
    assert page.locator(".snippets mark").evaluate_all(colours) == 1  # none is as faint as its line
    python.search("sourdough")
    assert "selected" not in page.locator("#details h2").first.text_content()
    page.locator(".snippets li small").last.click()
    top = page.locator(".snippets").evaluate("list => list.scrollTop")
    python.press("Delete")
    assert status(python).startswith("20 hits")
    assert page.locator(".snippets").evaluate("list => list.scrollTop") > top - 60 > 0
    page.keyboard.press("Control+a")
    python.press("Delete")
    assert status(python).startswith("0 hits")
    for _ in range(2):
        python.click("#undo")
    press(python, "Clear")
    group = page.locator(".legend .chip").first
    group.click()
    assert len(python.items()) == int(group.locator("small").text_content()) < len(ITEMS)
