import pytest
from playwright.sync_api import expect

from bookmark_trees import BAR, as_html
from working import (
    BAGELS,
    BOOKMARKS,
    COUNT,
    bookmarks,
    button,
    by_title,
    choose,
    middle,
    row,
    select_item,
    settle,
    submit,
)


@pytest.fixture
def mapped(app):
    app.add(BOOKMARKS)
    button(app, "Dismiss").click()
    app.job(lambda: choose(app, "Organise", "Sort by topic"))
    app.job(button(app, "Sort by topic").click)
    button(app, "Dismiss").click()
    return app


def topics(items):
    return {tuple(item["group"][: item.get("areas", 0) + 1]) for item in items.values()} - {()}


def tops(items):
    return {item["group"][0] for item in items.values() if item["group"]}


def members(items, name):
    return {title for title, item in items.items() if item["group"][:1] == [name]}


def test_groups_are_renamed_merged_split_and_deleted_and_it_all_undoes(mapped):
    app, first = mapped, by_title(mapped)
    bread = first[BAGELS]["group"][0]
    other = max(tops(first) - {bread}, key=lambda name: (len(members(first, name)), name))
    row(app, bread).click()
    app.page.keyboard.press("F2")
    app.page.locator("dialog input").fill(other.upper())
    app.page.keyboard.press("Enter")
    expect(app.page.locator("dialog")).to_contain_text("is there already")
    expect(app.page.locator("dialog input")).to_have_value(other.upper())
    submit(app, "My <oven>")
    row(app, other).click()
    button(app, "Merge into…").click()
    submit(app, "My <oven>")
    merged = members(by_title(app), "My <oven>")
    assert merged == members(first, bread) | members(first, other)

    app.job(button(app, "Split").dblclick)
    split = by_title(app)
    assert members(split, "My <oven>") == merged
    parts = {split[title]["group"][1] for title in merged}
    assert 2 <= len(parts) <= 6
    expect(app.page.get_by_text("“My <oven>” now holds")).to_contain_text(min(parts))
    row(app, split[BAGELS]["group"][0]).click()
    app.job(button(app, "Delete").dblclick)
    assert by_title(app)[BAGELS]["group"] == []

    for _ in range(4):
        app.press("Control+z")
    assert by_title(app) == first
    for _ in range(2):
        app.press("Control+z")
    assert app.items() == []
    for _ in range(2):
        app.click("#redo")
    assert by_title(app) == first


def test_corrections_teach_and_survive_imports_and_reclustering(mapped):
    app, items = mapped, by_title(mapped)
    loaves = [title for title in items if "sourdough" in title.lower()]
    for title in loaves[:2]:
        select_item(app, items[title])
        app.page.keyboard.press("m")
        submit(app, "Levain")
    app.job(button(app, "Review").click)
    app.page.keyboard.press("ArrowRight")
    expect(app.page.locator("#review")).to_contain_text(loaves[2])
    app.press("Enter")
    taught = members(by_title(app), "Levain")
    assert set(loaves[:3]) <= taught
    assert len(taught) < 40
    app.add(BOOKMARKS, bookmarks("A later link about telescopes"))
    app.act("recluster")
    app.open()
    assert taught <= members(by_title(app), "Levain")


def test_dragging_refiles_on_the_map_and_in_the_outline(mapped):
    app, page, items = mapped, mapped.page, by_title(mapped)
    home, card = items[BAGELS]["group"][0], items[BAGELS]["card"]
    distance = lambda i: abs(i["card"]["x"] - card["x"]) + abs(i["card"]["y"] - card["y"])  # noqa: E731
    near = min((i for i in items.values() if i["group"][:1] not in ([home], [])), key=distance)
    select_item(app, items[BAGELS])
    for _ in range(4):
        page.click("#zoom-out")
    (x, y), zoom = middle(app), 1.5**-4
    dx, dy = (zoom * (near["card"][axis] - card[axis]) for axis in "xy")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=5)
    app.job(page.mouse.up)
    after = by_title(app)
    assert after[BAGELS]["group"][0] == near["group"][0]
    assert after[BAGELS]["card"] not in [item["card"] for item in items.values()]
    assert after | {BAGELS: items[BAGELS]} == items

    page.set_viewport_size({"width": 1440, "height": 3000})  # so that the drag need not scroll
    select_item(app, after[BAGELS])
    app.job(lambda: row(app, BAGELS, "item").drag_to(row(app, home)))
    assert by_title(app)[BAGELS]["group"] == [home]

    select_item(app, by_title(app)[BAGELS])
    page.keyboard.press("Escape")
    row(app, home).locator(".icon").click()
    settle(app)
    target = page.locator("#outline [aria-level='1']").filter(has_not_text=home).last
    name, box = target.locator(".name").inner_text(), target.bounding_box()
    page.mouse.move(*middle(app))
    page.mouse.down()
    page.mouse.move(box["x"] + 80, box["y"] + box["height"] / 2, steps=5)
    expect(page.locator("#outline .target .name")).to_have_text(name)
    app.job(page.mouse.up)
    assert by_title(app)[BAGELS]["group"] == ([] if name == "Unsorted" else [name])
    expect(page.locator("#outline .target")).to_have_count(0)


def test_the_outline_alone_edits_removes_and_restores_by_keyboard(mapped):
    app, page = mapped, mapped.page
    page.focus("#outline")
    while not page.locator("#outline [data-kind=item][aria-selected=true]").count():
        for key in ("ArrowRight", "ArrowDown"):
            page.keyboard.press(key)
            settle(app)
    page.keyboard.press("F2")
    page.keyboard.type("My title")
    page.keyboard.press("Tab")
    page.keyboard.type("one, two")
    app.press("Enter")
    assert by_title(app)["My title"]["tags"] == ["one", "two"]
    app.press("Delete")
    app.add(BOOKMARKS)
    expect(page.locator("#notices")).to_contain_text("removed earlier")
    assert len(app.items()) == COUNT - 1
    choose(app, "Organise", "Trash")
    app.job(button(app, "Restore").click)
    assert by_title(app)["My title"]["card"]


def test_a_sort_is_previewed_and_a_version_brings_the_folders_back_after_a_reload(mapped):
    app, page = mapped, mapped.page
    app.open()
    choose(app, "Organise", "Versions")
    app.job(button(app, "Preview…").click)
    app.job(button(app, "Go back").dblclick)
    kept = by_title(app)
    assert all(item["group"] == item["folder"] for item in kept.values() if item["folder"])
    assert any(item["group"] for item in kept.values() if not item["folder"])

    row(app, "Read later").click()
    for answer in ("Cancel", "Sort by topic"):
        assert by_title(app) == kept
        app.job(page.locator("#details").get_by_text("Sort by topic…").click)
        expect(page.locator("dialog")).to_contain_text("It moves")
        button(app, answer).click()
    tidied = by_title(app)
    inside = {tuple(item["group"]) for item in tidied.values() if item["folder"] == ["Read later"]}
    assert len(inside) > 1
    assert {path[0] for path in inside} == {"Read later"}
    assert all(i == kept[title] for title, i in tidied.items() if i["group"][:1] != ["Read later"])


def test_the_notice_overrules_how_an_export_was_read_and_the_outline_lists_entries(app):
    sky, bar = ["comet", "galaxy", "nebula", "planet"], (BAR, ["mail", "maps"])
    app.add(
        (
            "a.html",
            as_html([bar, ("Sky", sky), ("Again", sky[:2]), ("Jazz", ["bebop", "swing", "blues"])]),
        )
    )
    expect(row(app, "Again").locator(".count")).to_have_text("2")
    row(app, "Again").locator(".icon").click()
    row(app, "comet", "item").click()
    app.press("Delete")
    expect(app.page.locator("#notices")).to_contain_text("kept in another folder")
    assert by_title(app)["comet"]["group"] == ["Sky"]

    app.add(("b.html", as_html([bar, ("Sky", sky), ("Work", ["payroll", "invoice", "rooms"])])))
    expect(app.page.locator("#report")).to_contain_text("another profile")
    app.job(button(app, "Read it as a newer export").dblclick)
    expect(app.page.locator("#report")).to_contain_text("Read as a newer export")
    app.show("review")
    review = app.page.locator("[data-view=review]")
    app.page.locator("#review .chip", has_text="Deleted").click()
    expect(review).to_have_attribute("data-count", "1")
    expect(app.page.locator("#review")).to_contain_text("Remove 3 links deleted in the browser")
    app.job(button(app, "Accept these").click)
    assert tops(by_title(app)) == {BAR, "Sky", "Work"}


def test_one_control_gives_more_groups_and_a_banned_word_leaves_the_names(mapped):
    app, before = mapped, by_title(mapped)
    app.job(lambda: app.page.get_by_label("Fewer or more groups").fill("-3"))
    fewer = topics(by_title(app))
    app.job(lambda: app.page.get_by_label("Fewer or more groups").fill("3"))
    assert len(fewer) < len(topics(before)) < len(topics(by_title(app)))
    word = by_title(app)[BAGELS]["group"][0].split()[0]
    choose(app, "Organise", "Ban words")
    submit(app, word)
    assert not any(word in name.split() for name in tops(by_title(app)))


def test_the_preview_shows_the_folders_that_the_download_has(mapped):
    app, items = mapped, by_title(mapped)
    choose(app, "Export", "Preview")
    name = items[BAGELS]["group"][0]
    expect(app.page.locator("#account")).to_contain_text("Every link is accounted for")
    after = app.page.get_by_label("After", exact=True)
    after.locator("summary", has_text=f"{name} {len(members(items, name))}").click()
    expect(app.page.locator("dialog details[open] > div")).not_to_be_empty()
    started = []
    app.page.on("download", lambda each: started.append(each))
    with app.page.expect_download() as download:
        button(app, f"Download {COUNT} bookmarks").dblclick()
    assert download.value.path().read_text().count("<A HREF=") == COUNT

    app.page.set_viewport_size({"width": 390, "height": 844})
    app.page.get_by_label("Browser", exact=True).select_option("firefox")
    expect(app.page.locator("dialog .steps")).to_contain_text("Restore")
    assert len(started) == 1
    expect(button(app, f"Download {COUNT} bookmarks")).to_be_in_viewport(ratio=1)
    with app.page.expect_download() as download:
        button(app, f"Download {COUNT} bookmarks").click()
    assert download.value.path().read_text().count('"uri":') == COUNT


def test_a_double_click_that_closes_a_dialog_does_not_reach_what_lay_under_it(mapped):
    app, page = mapped, mapped.page
    choose(app, "Organise", "Versions")
    page.evaluate("""() => {
        window.heard = [];
        for (const name of ["click", "dblclick"])
            addEventListener(name, e => e.target.closest("dialog") || heard.push(name));
    }""")
    corner = page.get_by_label("Close", exact=True).bounding_box()
    spot = corner["x"] + 5, corner["y"] + 5
    page.mouse.dblclick(*spot)
    assert page.evaluate("heard") == []
    page.mouse.dblclick(*spot)
    assert page.evaluate("heard") == ["click", "click", "dblclick"]
