"""The collage: filling it, one placement on a full Large board, re-clustering it, and dragging."""

from statistics import median

from shoal.bench.frame import Bench
from shoal.bench.inputs import Inventor, bookmark_file
from shoal.protocol.jobs.collage import AGENT_TIMING
from shoal.site.driver import Driver

POOL, STEPS = 1000, 30
TIMINGS = "(name) => performance.getEntriesByName(name).map((entry) => entry.duration)"


def at_size(bench: Bench, driver: Driver, size: int) -> None:
    driver.show("collage")
    bench.record("Fill a collage", driver.act("fill"), size=size)
    bench.record("Add a card to it: place, name, draw, save", driver.press("s"), size=size)
    driver.job(driver.page.get_by_role("button", name="Clear", exact=True).click)
    driver.show("map")


def alone(bench: Bench) -> None:
    with bench.page() as driver:
        page = driver.page
        driver.add(bookmark_file(Inventor().links(POOL)))
        driver.show("collage")
        driver.job(lambda: page.get_by_label("Size").select_option("Large"))
        driver.act("fill")
        cards = len(driver.items())
        page.focus("#board")
        for _ in range(STEPS):
            driver.press("s")
        placement = median(page.evaluate(TIMINGS, AGENT_TIMING)[-STEPS:])
        bench.record(f"One placement among {cards} cards, in the worker", placement, "ms")
        seconds = median(driver.act("recluster") for _ in range(3))
        bench.record("Re-cluster them: place, name, draw, save", seconds)
        _drag(bench, driver)


def _drag(bench: Bench, driver: Driver) -> None:
    page = driver.page
    page.keyboard.press(".")
    page.wait_for_timeout(1500)  # the camera flies to the card, and leaves it in the middle
    box = page.locator("#board").bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.keyboard.press("Control+a")
    page.mouse.move(x, y)
    page.mouse.down()
    with bench.frames(driver, "Drag the cards in view"):
        page.mouse.move(x + 200, y + 100, steps=120)
    driver.job(page.mouse.up)
