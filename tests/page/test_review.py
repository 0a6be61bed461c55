from playwright.sync_api import expect

from messy_bookmarks import MESSY
from working import button, choose, row, settle


def groups(app):
    return {item["url"]: item["group"] for item in app.items()}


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
    rows, cursor = page.locator("#review [role=row]"), page.locator("#review [data-cursor]")
    page.keyboard.press("ArrowDown")
    app.press("Control+z")
    expect(page.locator("#review")).to_contain_text("There is no answer to undo")
    assert groups(app) == first

    page.locator("#review .chip", has_text="Heap").click()
    expect(cursor.locator(".why")).to_contain_text("Heap")
    page.keyboard.press("End")
    settle(app)
    url = cursor.locator(".what small").inner_text()
    other = page.locator("[data-press=key-1]").get_attribute("title")
    app.press("1")
    assert " › ".join(groups(app)[url]) == other
    app.press("Control+z")
    expect(cursor).to_contain_text(url)
    app.press("Control+Shift+z")
    expect(page.locator("#review")).not_to_contain_text("Undone")
    app.press("Control+z")
    expect(page.locator("#notice-undo")).to_have_count(0)
    app.press("r")
    app.job(rows.first.get_by_label("Accept").dblclick)
    assert sum(path != first[key] for key, path in groups(app).items()) == 1

    app.open()
    app.show("review")
    assert [item.get("proposal") for item in app.items() if item["url"] == url] == [None]
    for _ in range(2):  # the link that is junk is unsorted too
        page.keyboard.press("Control+a")
        app.press("r")
    expect(page.locator("#review")).to_contain_text("Nothing is left to review")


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
