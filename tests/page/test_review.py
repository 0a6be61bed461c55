import re

from playwright.sync_api import expect

from bookmark_trees import as_html
from messy_bookmarks import MESSY
from working import button, choose, row, settle


def groups(app):
    return {item["url"]: item["group"] for item in app.items()}


def address(listed):
    return re.search(r"https\S+", listed.locator(".what small").inner_text())[0]


def test_a_messy_file_is_tidied_from_the_notice_and_then_by_keyboard(app):
    page = app.page
    app.add(("bookmarks.html", MESSY))
    first = groups(app)
    expect(page.locator("#report")).to_contain_text("kept your 8 folders")
    assert {item["proposal"]["why"] for item in app.items() if "proposal" in item} == {
        *("stray", "duplicate", "junk")
    }
    app.job(button(app, "Accept all").click)
    assert len(groups(app)) == len(first) - 1
    app.press("Control+z")
    assert groups(app) == first

    app.show("review")
    review = page.locator("#review")
    rows, cursor = review.locator("[role=row]"), review.locator("[data-cursor]")
    app.press("Control+z")
    expect(review).to_contain_text("There is no answer to undo")
    assert groups(app) == first

    expect(rows.first).to_contain_text("links from Misc to")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowDown")
    settle(app)
    url = address(cursor)
    other = page.locator("[data-press=key-1]").get_attribute("title")
    app.press("1")
    assert " › ".join(groups(app)[url]) == other
    app.press("Control+z")
    expect(cursor).to_contain_text(url)
    app.press("Control+Shift+z")
    expect(review).not_to_contain_text("Undone")
    app.press("Control+z")
    expect(page.locator("#notice-undo")).to_have_count(0)
    app.press("r")
    app.job(rows.nth(1).get_by_label("Accept").dblclick)
    assert sum(path != first[key] for key, path in groups(app).items()) == 1

    app.open()
    app.show("review")
    assert [item.get("proposal") for item in app.items() if item["url"] == url] == [None]
    page.keyboard.press("Control+a")
    app.press("r")
    expect(review).to_contain_text("No repair is left to review")
    review.locator(".chip", has_text="Stray").click()
    expect(rows).to_contain_text(["from Bread to Space"])
    review.locator(".chip", has_text="Refused").click()
    app.job(button(app, "Forget all").click)
    assert ["proposal" in item for item in app.items() if item["url"] == url] == [True]


def test_the_figures_foretell_the_tree_and_an_unticked_folder_stays(app):
    sky = ["comet", "moon", "galaxy", "nebula"]
    tree = [("Sky", sky), ("Trips", []), ("Work", []), ("Imported", [("Sky", [*sky, "mars"])])]
    app.add(("bookmarks.html", as_html(tree)))
    app.show("review")
    review = app.page.locator("#review")
    figures, rows = review.locator(".figures dd"), review.locator("[role=row]")
    expect(figures).to_have_text(["5 → 1", "2 → 0", "4 → 0", "0", "2 → 1"])
    expect(rows.locator("b")).to_have_text(
        ["Merge Imported › Sky into Sky", "Remove 2 empty folders"]
    )
    rows.last.click()
    rows.filter(has=app.page.get_by_text("Trips", exact=True)).get_by_label("Tick").click()
    expect(figures.first).to_have_text("5 → 2")
    app.page.keyboard.press("Control+a")
    app.press("Enter")
    expect(figures).to_have_text(["2", "1", "0", "0", "1"])
    expect(rows).to_have_count(0)
    expect(row(app, "Trips")).to_be_attached()


def test_on_a_phone_a_list_makes_groups_and_the_sheet_covers_nothing(launch):
    app = launch(viewport={"width": 390, "height": 844})
    page = app.page
    app.add(("bookmarks.html", MESSY))
    button(app, "Dismiss").click()
    choose(app, "Organise", "New groups from a list")
    page.get_by_label("Names", exact=True).fill("Knitting\n  Socks")
    button(app, "Add a starter list").click()
    app.job(button(app, "Create").click)
    app.job(button(app, "Move them").click)
    button(app, "Dismiss").click()
    page.click("[aria-controls=sidebar]")
    expect(row(app, "Travel")).to_be_attached()
    row(app, "Knitting").click()
    expect(page.locator("#details")).to_contain_text("Socks")
    button(app, "Rename").click(trial=True)
    page.click("#undo", trial=True)
    row(app, "Bread").click(trial=True)
