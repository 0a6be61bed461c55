"""Running a job that fetches, and then its merge, as the page would."""

import asyncio
from dataclasses import replace

from sample_files import NOW, run
from shoal.engine.web.merge import merge_downloaded
from shoal.model.settings import PROXY
from shoal.protocol.jobs.web import Fetch


def download(session, handler, asked, now=NOW, has_access=False):
    """The handler is shown no library."""
    request = Fetch(asked, now, PROXY.get(session.library), has_access=has_access)
    return asyncio.run(handler(replace(session, library=None), request))


def fetch(session, handler, asked, now=NOW, has_access=False):
    downloaded = download(session, handler, asked, now, has_access)
    return run(session, merge_downloaded, downloaded).report
