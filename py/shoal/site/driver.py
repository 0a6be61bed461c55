"""Works the built page in a browser through its contract, for the tests and the benchmark."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Page, ViewportSize, Worker, sync_playwright

from shoal.site.browsers import CHROMIUM_ARGUMENTS, CHROMIUM_NAMES, find
from shoal.site.server import SiteServer

DESKTOP = ViewportSize(width=1440, height=900)
TIMEOUT = 120_000  # milliseconds
DOWNLOAD_PAUSE = 120  # Chromium drops downloads that come faster than ten a second

# Resolves to the milliseconds from the first event that an action causes until `ready`.
WATCH_JOB = """() => {
  let start = performance.now();
  const seen = new AbortController();
  const restart = () => { start = performance.now(); };
  for (const type of ["change", "keydown", "click", "pointerup", "drop"])
    addEventListener(type, restart, {capture: true, signal: seen.signal});
  window.jobTime = undefined;
  const states = new MutationObserver(() => {
    seen.abort();
    if (document.body.dataset.state !== "ready") return;
    states.disconnect();
    window.jobTime = {milliseconds: performance.now() - start};
  });
  states.observe(document.body, {attributeFilter: ["data-state"]});
}"""

UNTIL = """async (patience) => {
  for (const end = Date.now() + patience; Date.now() < end; ) {
    const value = await (CONDITION);
    if (value) return value;
    await new Promise((go) => setTimeout(go, 10));
  }
  throw new Error("The wait was too long.");
}"""

# A path, or a name with its content.
File = Path | tuple[str, bytes | str]


@contextmanager
def chromium(*arguments: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = find(CHROMIUM_NAMES)
        yield playwright.chromium.launch(
            executable_path=path, args=[*CHROMIUM_ARGUMENTS, *arguments]
        )


def profile(browser: Browser, folder: Path, *arguments: str) -> BrowserContext:
    """A profile that stores to disk as a person's does; a plain context is a private window."""
    return browser.browser_type.launch_persistent_context(
        folder / "profile",
        executable_path=find(CHROMIUM_NAMES),
        args=[*CHROMIUM_ARGUMENTS, *arguments],
        ignore_default_args=["--disable-extensions"],
        viewport=DESKTOP,
    )


def background_of(context: BrowserContext) -> Worker:
    """The background script of the extension that `--load-extension` named."""
    worker: Worker = next(iter(context.service_workers), None) or context.wait_for_event(
        "serviceworker"
    )
    return worker


@contextmanager
def served(folder: Path) -> Iterator[SiteServer]:
    """Under a sub-path, as a project's site is on GitHub Pages."""
    with SiteServer(folder, prefix="/shoal/") as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Driver:
    """Each action waits until the page is ready again, and returns the seconds that it took."""

    def __init__(self, page: Page, url: str, scratch: Path) -> None:
        self.page, self.url, self.scratch = page, url, scratch
        self.faults: list[str] = []  # Python tracebacks, script errors and breaches of the policy
        self.export_seconds = 0.0  # of the last export
        page.set_default_timeout(TIMEOUT)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda message: self._note(message.text))

    def open(self) -> float:
        self.page.goto(self.url)
        ready = "document.body?.dataset.state === 'ready' && performance.now()"
        return float(self.until(ready)) / 1000

    def until(self, condition: str) -> Any:
        """Its first true value. Playwright's own way needs eval, which an extension forbids."""
        return self.page.evaluate(UNTIL.replace("CONDITION", condition), TIMEOUT)

    def wait(self) -> None:
        self.page.wait_for_selector("body[data-state=ready]")

    def job(self, action: Callable[[], object]) -> float:
        self.wait()
        self.page.evaluate(WATCH_JOB)
        action()
        return float(self.until("window.jobTime")["milliseconds"]) / 1000

    def add(self, *files: File) -> float:
        paths = [file if isinstance(file, Path) else self.write(*file) for file in files]
        return self.job(lambda: self.page.set_input_files("#import", paths))

    def open_sample(self) -> float:
        return self.click("#sample")

    def click(self, selector: str) -> float:
        """Works on a button in a shut menu too."""
        return self.job(lambda: self.page.locator(selector).dispatch_event("click"))

    def press(self, keys: str) -> float:
        return self.job(lambda: self.page.keyboard.press(keys))

    def show(self, view: str) -> float:
        return self.click(f"[data-view={view}]")

    def act(self, action: str) -> float:
        return self.click(f"[data-action={action}]")

    def search(self, query: str) -> float:
        self.page.locator("#search").evaluate("(box, query) => { box.value = query; }", query)
        return self.job(lambda: self.page.press("#search", "Enter"))

    def export(self, kind: str) -> Path:
        self.page.wait_for_timeout(DOWNLOAD_PAUSE)
        with self.page.expect_download() as started:
            self.export_seconds = self.click(f"[data-export={kind}]")
        path = self.scratch / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def items(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.export("jsonl").read_bytes().splitlines()]

    def write(self, name: str, content: bytes | str) -> Path:
        path = self.scratch / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def _note(self, text: str) -> None:
        if "Traceback" in text or "Content Security Policy" in text:
            self.faults.append(text)
