"""Telling the person of a failure, whether in a job or in work that runs beside the jobs."""

import asyncio
import traceback

import js

from shoal.browser.database import StorageError
from shoal.browser.dom import el
from shoal.editor.jobs import Work, attempt
from shoal.model.errors import RefusalError
from shoal.ui.shell.notices import notify

_background: set["asyncio.Future[bool]"] = set()


def report_failure(error: Exception) -> None:
    if isinstance(error, RefusalError):
        notify(str(error), is_error=True)
    elif isinstance(error, StorageError):
        notify(f"Shoal could not use its storage: {error}.", is_error=True)
    else:
        js.console.error(trace := "".join(traceback.format_exception(error)))
        details = el("details", el("summary", "Details"), el("pre", trace, tabindex=0))
        notify("Shoal met a fault of its own and could not finish that.", details, is_error=True)


def spawn(work: Work) -> None:
    """For what waits on the person or the network, and so must not hold up the queue."""
    task = asyncio.ensure_future(attempt(work, report_failure))
    _background.add(task)
    task.add_done_callback(_background.discard)
