"""Working the page as a person would."""

from shoal.site.paths import STATIC

BOOKMARKS = STATIC / "data" / "sample" / "bookmarks.html"
COUNT = BOOKMARKS.read_text("utf-8").count("<A HREF=")
BAGELS = "Chewy bagels, boiled and baked"


def bookmarks(*titles, name="more.html"):
    links = (f'<DT><A HREF="https://e.example/{name}/{n}">{t}</A>' for n, t in enumerate(titles))
    return name, "\n".join(["<!DOCTYPE NETSCAPE-Bookmark-file-1>", "<DL><p>", *links, "</DL><p>"])


def by_title(app):
    return {item["title"]: item for item in app.items()}


def row(app, name, kind="group"):
    label = app.page.get_by_text(name, exact=True)
    return app.page.locator(f"#outline [data-kind={kind}]").filter(has=label).first


def select_item(app, item):
    """From the outline. This leaves its card in the middle of the board, at full size."""
    app.page.keyboard.press("Escape")
    app.page.click("#fit")
    for name in item["group"] or ["Unsorted"]:
        if row(app, name).get_attribute("aria-expanded") == "false":
            row(app, name).locator(".icon").click()
    row(app, item["title"], "item").click()
    settle(app)


def settle(app):
    app.page.evaluate(
        "async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }"
    )


def middle(app):
    box = app.page.locator("#board").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def button(app, name):
    return app.page.get_by_role("button", name=name, exact=True).last


def choose(app, menu, entry):
    button(app, menu).click()
    app.page.locator(".menu:popover-open").get_by_text(entry).click()


def submit(app, text):
    """Type into the dialog that is open, and press Enter."""
    app.page.locator("dialog input").first.fill(text)
    app.press("Enter")
