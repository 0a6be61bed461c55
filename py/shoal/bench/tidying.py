"""Repairing a tree: an import with folders, the Review, a newer export, a sort and a backup."""

from dataclasses import replace
from functools import partial

from playwright.sync_api import Page

from shoal.bench.frame import Bench
from shoal.bench.inputs import TOPICS, Inventor, LabelledLink, bookmark_file

LINKS, ICONS, LATER = 10_000, 1500, 100
STEPS = (
    ("a sort by topic", "Sort by topic…", "Sort by topic"),
    ("going back", "Versions…", "Go back"),
)


def alone(bench: Bench) -> None:
    inventor = Inventor()
    links = [_filed(inventor, number, link) for number, link in enumerate(inventor.links(LINKS))]
    name = f"{LINKS:,} links in folders"
    with bench.page(f"{name}, peak memory") as driver:
        page = driver.page
        bench.record(f"{name}: import", driver.add(bookmark_file(links, ICONS)))
        accept = page.get_by_role("button", name="Accept all").first
        bench.record(f"{name}: Accept all", driver.job(accept.click))
        driver.click("#undo")
        bench.record(f"{name}: open the Review", driver.show("review"))
        decisions = page.locator("[data-view=review]").get_attribute("data-count")
        bench.record(f"{name}: decisions", int(decisions or 0), "")
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowDown")
        bench.record(f"{name}: accept one link", driver.press("Enter"))
        page.keyboard.press("Control+a")
        bench.record(f"{name}: accept the rest", driver.press("Enter"))
        newer = bookmark_file([*links[LATER:], *Inventor(seed=1).links(LATER)], ICONS)
        bench.record(f"{name}: merge a newer export", driver.add(newer))
        for step, entry, verb in STEPS:
            bench.record(f"{name}: preview {step}", driver.job(partial(_preview, page, entry)))
            confirm = page.locator("dialog").get_by_role("button", name=verb, exact=True)
            bench.record(f"{name}: {step}", driver.job(confirm.click))
        backup = driver.export("workspace")
        driver.click("#undo")
        bench.record(f"{name}: merge a backup that differs throughout", driver.add(backup))


def _preview(page: Page, entry: str) -> None:
    page.locator("#menu-organise").get_by_text(entry).dispatch_event("click")
    if entry == "Versions…":
        page.get_by_role("button", name="Preview…").first.click()


def _filed(inventor: Inventor, number: int, link: LabelledLink) -> LabelledLink:
    """One in five is loose, one in five is in a heap, and one in fifty is in the wrong folder."""
    topic = (int(link.label) + (number % 50 == 2)) % TOPICS
    return replace(link, folder=("", "Misc", *[inventor.topics[topic][0]] * 3)[number % 5])
