"""What a scenario is handed: pages to work, and a table to write in."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, BrowserContext

from shoal.bench.inputs import LabelledLink, read_corpus
from shoal.bench.memory import MemoryWatch
from shoal.site.driver import Driver, profile

START_FRAMES = """() => {
  const times = (window.frameTimes = []);
  const note = (now) => frameTimes === times && times.push(now) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""
STOP_FRAMES = "() => { const times = frameTimes; window.frameTimes = null; return times; }"

CHOOSING_MS = 2500


class Bench:
    def __init__(
        self, browser: Browser, site: Path, url: str, corpora: Path | None, collections: Path | None
    ) -> None:
        self.site, self.corpora_folder, self.collections = site, corpora, collections
        self.figures: dict[str, dict[int | None, str]] = {}  # name -> size of the library -> value
        self.first_visit = 0.0  # seconds, of the last page opened
        self._browser, self._url = browser, url

    def corpora(self) -> dict[str, list[LabelledLink]]:
        """The labelled corpora in the folder that was given, by name."""
        files = sorted(self.corpora_folder.glob("*.jsonl*")) if self.corpora_folder else []
        return {file.name.split(".")[0]: read_corpus(file) for file in files}

    def record(self, name: str, value: float, unit: str = "s", size: int | None = None) -> None:
        """Seconds are shown as milliseconds when they are short."""
        if unit == "s" and value < 1:
            value, unit = value * 1000, "ms"
        shown = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        self.figures.setdefault(name, {})[size] = f"{shown} {unit}".strip()
        print(f"{name}{f' at {size:,}' if size else ''}: {shown} {unit}", flush=True)

    def profile(self, folder: Path, *arguments: str) -> BrowserContext:
        return profile(self._browser, folder, *arguments)

    @contextmanager
    def page(
        self, memory_name: str = "", size: int | None = None, url: str = ""
    ) -> Iterator[Driver]:
        """The open page in a new profile on disk. With a name, its peak memory is recorded.

        At the usual address, it first leaves the time that choosing a file takes.
        """
        with TemporaryDirectory() as scratch, self.profile(Path(scratch)) as context:
            driver = Driver(context.pages[0], url or self._url, Path(scratch))
            self.first_visit = driver.open()
            if not url:
                driver.page.wait_for_timeout(CHOOSING_MS)
            self._memory = MemoryWatch()
            yield driver
            if memory_name:
                self.record_memory(memory_name, size)
            self._memory.stop()
        if driver.faults:
            raise RuntimeError(driver.faults[0])

    def record_memory(self, name: str, size: int | None) -> None:
        """The open page's peak since the last record."""
        self.record(name, self._memory.take_peak(), "MB", size)

    @contextmanager
    def frames(self, driver: Driver, name: str, size: int | None = None) -> Iterator[None]:
        """Records the 95th percentile of the time between frames."""
        driver.page.evaluate(START_FRAMES)
        yield
        times = driver.page.evaluate(STOP_FRAMES)
        gaps = [later - earlier for earlier, later in pairwise(times)]
        self.record(f"{name}, 95th percentile frame", quantiles(gaps, n=20)[-1], "ms", size)

    def tables(self, sizes: list[int]) -> str:
        """As Markdown: the figures that depend on the library's size, then the others."""
        sized = [f"| | {' | '.join(f'{size:,} items' for size in sizes)} |"]
        sized.append("|---|" + "--:|" * len(sizes))
        single = ["| | |", "|---|--:|"]
        for name, values in self.figures.items():
            if values.keys() <= set(sizes):
                sized.append(f"| {name} | {' | '.join(values.get(size, '') for size in sizes)} |")
            else:
                single += [f"| {name} | {value} |" for value in values.values()]
        return "\n\n".join("\n".join(table) for table in (sized, single) if len(table) > 2)
