"""Search and its four views."""

from dataclasses import replace
from math import cos, sin
from statistics import median

from shoal.bench.frame import Bench
from shoal.bench.inputs import Inventor, LabelledLink, bookmark_file
from shoal.bench.relevance import record_relevance
from shoal.site.driver import Driver

VIEWS = ["list", "sammon", "dendro", "radial"]
QUERIES = 7
LARGE_LIBRARY, MANY_HITS, DRAGGED_HITS = 50_000, 1_000, 2_000
MANY, DRAGGED = "kestrelwort", "ospreywort"  # words that only the chosen items have
SHARED_WORD = "heronwort"


def at_size(bench: Bench, driver: Driver, size: int) -> None:
    queries = [" ".join(words[n % 3 : 3]) for n, words in enumerate(Inventor().topics[:QUERIES])]
    bench.record("First search", driver.search(queries[-1].split()[0]), size=size)
    bench.record("Search on the Map, median", median(map(driver.search, queries)), size=size)
    misspelt = [query[:2] + query[3] + query[2] + query[4:] for query in queries]
    bench.record(
        "Search with a misspelt word, median", median(map(driver.search, misspelt)), size=size
    )
    for view in VIEWS:
        bench.record(f"Open {view.title()}", driver.show(view), size=size)
        bench.record(
            f"Search in {view.title()}, median", median(map(driver.search, queries)), size=size
        )
    driver.show("sammon")
    bench.record("Sammon of the whole library", driver.search(""), size=size)
    circle = driver.page.locator("[data-part] > circle").first
    bench.record("Drill down", driver.job(lambda: circle.dispatch_event("dblclick")), size=size)
    driver.search("")
    driver.show("map")


def alone(bench: Bench) -> None:
    _many_hits(bench)
    record_relevance(bench)


def _many_hits(bench: Bench) -> None:
    inventor = Inventor()
    links = inventor.links(LARGE_LIBRARY)
    for n in range(MANY_HITS):
        links[n] = replace(links[n], text=MANY)
    # Half of these hold the keyword that is dragged.
    for n in range(MANY_HITS, MANY_HITS + 2 * DRAGGED_HITS):
        words = " ".join(inventor.words(n % 2, 25))
        links[n] = LabelledLink(
            links[n].url, f"{DRAGGED} {SHARED_WORD if n % 4 < 2 else ''}", words
        )
    with bench.page() as driver:
        driver.add(bookmark_file(links))
        driver.show("sammon")
        seconds = [(driver.search(f'"{DRAGGED}"'), driver.search(f'"{MANY}"'))[1] for _ in range(5)]
        bench.record(f"{MANY_HITS:,} hits on {LARGE_LIBRARY:,} items, in Sammon", median(seconds))
        driver.search(f'"{DRAGGED}"')
        driver.show("radial")
        _drag(bench, driver)


def _drag(bench: Bench, driver: Driver) -> None:
    page = driver.page
    page.locator(f"[data-anchor][aria-label={SHARED_WORD}] > circle").last.hover()
    box = page.locator(".rim").bounding_box()
    assert box
    radius = box["width"] / 2
    page.mouse.down()
    with bench.frames(driver, f"Radial: drag a keyword of {DRAGGED_HITS:,} documents"):
        for step in range(150):
            x, y = 1 + cos(step / 20), 1 + sin(step / 20)
            page.mouse.move(box["x"] + radius * x, box["y"] + radius * y)
    page.mouse.up()
