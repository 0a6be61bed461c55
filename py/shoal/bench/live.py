"""The extension: reading 10,000 bookmarks, and applying and reverting a move of each."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from shoal.bench.frame import Bench
from shoal.bench.inputs import Inventor
from shoal.site.driver import Driver, background_of
from shoal.site.extension import build_extension

LINKS, LATER = 10_000, 1
READING_MS = 5000  # for the preview, in which the worker also ends its start
PLANT = """async (links) => {
  for (const link of links) await chrome.bookmarks.create(link);
}"""
# The calls that an Apply has just made and a Revert taken back, one after the other.
BARE_CALLS = """async (tree) => {
  const marks = chrome.bookmarks, start = performance.now();
  const fill = async (parentId, nodes) => {
    for (const [index, {id, title, children}] of nodes.entries()) {
      if (children) await fill((await marks.create({parentId, index, title})).id, children);
      else await marks.move(id, {parentId, index});
    }
  };
  await fill(tree.id, tree.children.filter((node) => node.children));
  return (performance.now() - start) / 1000;
}"""
OTHER = "chrome.bookmarks.getSubTree('2').then(([root]) => root)"


def alone(bench: Bench) -> None:
    links = [{"url": each.url, "title": each.title} for each in Inventor().links(LINKS + LATER)]
    name = f"Extension, {LINKS:,} loose links"
    with TemporaryDirectory() as folder:
        build_extension(extension := Path(folder, "extension"), "chromium")
        with bench.profile(Path(folder), f"--load-extension={extension}") as context:
            script = background_of(context)
            script.evaluate(PLANT, links[:LINKS])
            page = script.url.replace("background.js", "index.html")
            driver = Driver(context.pages[0], page, Path(folder))
            bench.record(f"{name}: from opening to a saved map", driver.open())
            bench.record(f"{name}: opening again", driver.open())
            bench.record(f"{name}: preview", driver.act("preview"))
            driver.page.wait_for_timeout(READING_MS)
            bench.record(f"{name}: Apply", applying := driver.act("apply"))
            applied = script.evaluate(OTHER)
            bench.record(f"{name}: Revert", driver.act("revert"))
            script.evaluate(PLANT, links[LINKS:])
            driver.until("document.body.dataset.state === 'busy'")
            start = monotonic()
            driver.until("document.body.dataset.state === 'ready'")
            bench.record(f"{name}: following one new link", monotonic() - start)
            driver.page.goto(page.replace("index", "rescue"))
            bench.record(
                f"{name}: the bare calls", bare := driver.page.evaluate(BARE_CALLS, applied)
            )
            bench.record(f"{name}: Apply over the bare calls", applying / bare, "x")
    if driver.faults:
        raise RuntimeError(driver.faults[0])
