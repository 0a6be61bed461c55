"""The feeds that this site's owner publishes beside it, if any."""

from shoal.browser import site
from shoal.browser.dom import button, el, find
from shoal.protocol.jobs.web import CRAWL, Crawl
from shoal.ui.feeds.fetching import Fetches
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.menus import add_entry

ADDRESS = site.ADDRESS + "public-feeds.json"  # as .github/workflows/pages.yml writes it
LABEL = "Feeds published with this site"


def offer(fetches: Fetches) -> None:
    """In the Add menu and the Feeds tab, once one of them is opened."""

    def add() -> None:
        fetches.add("Add published feeds", CRAWL, Crawl(ADDRESS))

    async def look() -> None:
        if "json" in (await site.published_type(ADDRESS) or ""):
            add_entry("add", LABEL, add, order=70, id="published")
            find("#feeds").prepend(el("div", button(LABEL, add), class_="feed-tools"))

    spawn(look)
