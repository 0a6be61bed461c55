from xml.etree import ElementTree

from playwright.sync_api import expect

from working import BOOKMARKS, COUNT, bookmarks, button

SVG = "{http://www.w3.org/2000/svg}"


def links_in(poster):
    links = ElementTree.parse(poster).iter(f"{SVG}a")
    return {link.get("href"): link.findtext(f"{SVG}title") for link in links}


def test_a_profile_leads_on_and_a_poster_leaves_out_what_it_is_told_to(app):
    page, marked_up = app.page, "</text><script>alert(1)</script> & co"
    app.add(BOOKMARKS, bookmarks(marked_up.replace("&", "&amp;").replace("<", "&lt;")))
    everything = links_in(app.export("svg"))
    assert len(everything) >= COUNT - 10 and marked_up in everything.values()

    page.select_option("#lens select", label="Site")
    expect(page.locator("#lens li")).to_have_count(8)

    rows = page.locator("#outline [data-kind=group]")
    name = rows.nth(1).locator(".name").inner_text()
    rows.nth(1).click()
    expect(page.locator(".profile .typical button")).to_have_count(5)
    app.job(button(app, "Move up").click)
    expect(rows.first).to_contain_text(name)
    button(app, "Add note").click()
    page.get_by_role("textbox", name="Note").fill("Start here")
    app.job(button(app, "Save").click)
    assert "Start here" in app.export("markdown").read_text("utf-8")

    app.job(page.get_by_label("Show in PNG and SVG").uncheck)
    inside = {item["url"] for item in app.items() if item["group"][:1] == [name]}
    poster = app.export("svg")
    assert inside and links_in(poster).keys() == everything.keys() - inside

    app.job(page.locator(".profile .chip", has_text=".example").first.click)
    assert page.input_value("#search").startswith("site:")
    app.search("")
    app.show("collage")
    app.act("fill")
    assert links_in(app.export("svg")).keys() == {item["url"] for item in app.items()}
