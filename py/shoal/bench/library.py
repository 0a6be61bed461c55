"""The main job: import, the Map, corrections, saving and export."""

from time import perf_counter

from shoal.bench.frame import Bench
from shoal.bench.inputs import Inventor, bookmark_file
from shoal.site.driver import Driver, File

LATER_IMPORT = 100
EXPORTS = [
    *("bookmarks", "firefox", "jsonl", "csv", "markdown", "bibtex", "ris"),
    *("canvas", "png", "svg", "opml", "workspace"),
]
# The milliseconds from a change of lens to the frame after the one that shows it.
CHANGE_LENS = """async (lens) => {
  const picker = document.querySelector("#lens select"), start = performance.now();
  picker.value = lens;
  picker.dispatchEvent(new Event("change"));
  for (const _ of "ab") await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""

WATCH_TASKS = """() => {
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    longestTask = Math.max(longestTask, ...list.getEntries().map((task) => task.duration));
  }).observe({type: "longtask"});
}"""
# One wheel event a frame, at the middle of the board.
WHEEL = """async (steps) => {
  const board = document.querySelector("#board"), box = board.getBoundingClientRect();
  const middle = {clientX: box.x + box.width / 2, clientY: box.y + box.height / 2};
  for (const step of steps) {
    board.dispatchEvent(new WheelEvent("wheel", {...middle, ...step, cancelable: true}));
    await new Promise(requestAnimationFrame);
  }
}"""


def timed_import(bench: Bench, driver: Driver, bookmarks: File, size: int) -> None:
    bench.record("First visit", bench.first_visit, size=size)
    driver.page.evaluate(WATCH_TASKS)
    bench.record("Import: read, group, name, place, draw, save", driver.add(bookmarks), size=size)
    longest = driver.page.evaluate("longestTask")
    bench.record("Longest freeze in it (0: under 50 ms)", longest, "ms", size)
    bench.record_memory("Peak memory: import", size)


def at_size(bench: Bench, driver: Driver, size: int) -> None:
    page = driver.page
    driver.search("")
    driver.show("map")
    with bench.frames(driver, "Zoom", size):
        page.evaluate(WHEEL, [{"ctrlKey": True, "deltaY": d} for d in [-5] * 100 + [5] * 100])
    with bench.frames(driver, "Pan", size):
        page.evaluate(WHEEL, [{"deltaX": d} for d in [6] * 60 + [-6] * 60])
    bench.record("Colour by year", page.evaluate(CHANGE_LENS, "YEAR"), "ms", size)
    page.evaluate(CHANGE_LENS, "GROUP")
    _profile(bench, driver, size)
    _correct(bench, driver, size)
    later = bookmark_file(Inventor(seed=1).links(LATER_IMPORT))
    bench.record(f"A later import of {LATER_IMPORT}", driver.add(later), size=size)
    bench.record_memory("Peak memory: search, collage, edits", size)
    bench.record("Re-cluster", driver.act("recluster"), size=size)
    bench.record("Undo the re-cluster", driver.click("#undo"), size=size)
    for kind in EXPORTS:
        driver.export(kind)
        bench.record(f"Export {kind}", driver.export_seconds, size=size)
    bench.record_memory("Peak memory: re-cluster, exports", size)
    bench.record("Reopen", driver.open(), size=size)
    word = Inventor().topics[0][0]
    bench.record("First search after that", driver.search(word), size=size)
    driver.search("")


def _profile(bench: Bench, driver: Driver, size: int) -> None:
    start = perf_counter()
    driver.page.locator("#outline [data-kind=group]").first.click()
    driver.page.wait_for_selector(".profile .typical")
    bench.record("A group's profile", perf_counter() - start, size=size)


def _correct(bench: Bench, driver: Driver, size: int) -> None:
    page = driver.page
    page.focus("#outline")
    selected = page.locator("#outline [data-kind=item][aria-selected=true]")
    while not selected.count():
        for key in ("ArrowRight", "ArrowDown"):
            page.keyboard.press(key)
            page.wait_for_timeout(200)
    # From afar, the camera flies to the card and leaves it in the middle.
    for target in (page.locator("#fit"), selected):
        target.click()
        page.wait_for_timeout(1000)
    box = page.locator("#board").bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    with bench.frames(driver, "Drag a card", size):
        page.mouse.move(x + 200, y + 100, steps=90)
    bench.record("Drop it: place, draw, save", driver.job(page.mouse.up), size=size)
    bench.record("Undo", driver.click("#undo"), size=size)
    page.keyboard.press("F2")
    page.keyboard.type("Another title")
    bench.record("Edit a title and save", driver.press("Enter"), size=size)
    page.keyboard.press("m")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    bench.record("Move an item to another group", driver.press("Enter"), size=size)
    page.keyboard.press("Escape")
