"""Running a job that reaches the web."""

from collections.abc import Callable
from time import time
from typing import TypeVar

from shoal.browser import site
from shoal.browser.dom import button, el, find
from shoal.browser.network import stop_fetching
from shoal.protocol.job import Job
from shoal.protocol.jobs.imports import Imported
from shoal.protocol.jobs.web import REFRESH, Refresh
from shoal.protocol.network import REFUSES_OTHER_SITES, UNREACHABLE, UNREADABLE
from shoal.ui.app import App
from shoal.ui.feeds import blocked_sites
from shoal.ui.feeds.entries import remove_expired
from shoal.ui.library.imports import accept

Request = TypeVar("Request")

HAS_OTHER_WAYS = (REFUSES_OTHER_SITES, UNREACHABLE, UNREADABLE, "(HTTP 403).")


def fetch(
    app: App, label: str, job: Job[Request, Imported], request: Callable[[int], Request]
) -> None:
    """`request` is given the time."""
    asked = request(int(time()))

    async def work() -> None:
        await app.stored.leave_sample()
        app.store.check_writable()
        stop = button(
            "Stop", lambda: stop_fetching(site.DATA), id="stop", title="Keep what has arrived"
        )
        find("#cancel").before(stop)
        try:
            imported = await app.worker.call(job, asked)
        finally:
            stop.remove()
        accept(app, imported, label)
        if any(problem.cause.endswith(HAS_OTHER_WAYS) for problem in imported.report.problems):
            offer = button("Other ways to read it…", lambda: blocked_sites.explain(app))
            find("#report .notice-text").append(el("div", offer, class_="row"))

    app.jobs.run(label, work, cancellable=True)


def refresh(app: App, *feed_ids: str) -> None:
    fetch(app, "Refresh", REFRESH, lambda now: Refresh(feed_ids, now))
    remove_expired(app)
