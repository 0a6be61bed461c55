"""The forms that ask for something from the web."""

from shoal.browser.dom import el
from shoal.browser.ffi import Js
from shoal.protocol.jobs import web
from shoal.ui.feeds.fetching import Fetches
from shoal.ui.shell.dialogs import labelled, open_form

MOST_PAGES, MOST_HOPS, MOST_PAUSE = 1000, 10, 60
MOST_RESULTS, MOST_RECORDS = 500, 50_000


def subscribe(fetches: Fetches) -> None:
    address = _text("https://example.org/feed.xml")
    open_form(
        "Subscribe to a feed",
        "Subscribe",
        lambda: fetches.add("Subscribe", web.SUBSCRIBE, web.Subscribe(address.value)),
        labelled("Address", address),
        _hint("Of a feed, a site that has one, or an OPML list. An OPML file can be dropped too."),
    )


def crawl(fetches: Fetches) -> None:
    address = _text("https://example.org/article")
    hops, pages = _number(0, 0, MOST_HOPS), _number(25, 1, MOST_PAGES)
    pause = _number(1, 0.2, MOST_PAUSE, step=0.1)
    same_site = el("input", type="checkbox", checked=True)

    def request() -> web.Crawl:
        limits = int(hops.valueAsNumber), int(pages.valueAsNumber), pause.valueAsNumber
        return web.Crawl(address.value, *limits, same_site.checked)

    open_form(
        "Add a page",
        "Add",
        lambda: fetches.add("Add pages", web.CRAWL, request()),
        labelled("Address", address),
        _side_by_side(
            labelled("Links deep", hops),
            labelled("Most pages", pages),
            labelled("Seconds apart", pause),
        ),
        el("label", same_site, "Stay on this site", class_="row"),
        _hint("At 0 links deep only this page is fetched. Stop ends a crawl and keeps its pages."),
    )


def wikipedia(fetches: Fetches) -> None:
    query, count, wiki = _text(), _number(40, 1, MOST_RESULTS), _text(value="en")

    def request() -> web.Seed:
        return web.Seed(query.value, int(count.valueAsNumber), wiki.value)

    open_form(
        "Search Wikipedia",
        "Add articles",
        lambda: fetches.add("Add from Wikipedia", web.SEED_FROM_WIKIPEDIA, request()),
        labelled("Words", query),
        _side_by_side(labelled("Most articles", count), labelled("Language or api.php", wiki)),
        _hint("Your words go to Wikipedia. Each article comes as its introduction."),
    )


def crossref(fetches: Fetches) -> None:
    query, count = _text(), _number(100, 1, MOST_RESULTS)

    def request() -> web.Seed:
        return web.Seed(query.value, int(count.valueAsNumber))

    open_form(
        "Search Crossref",
        "Add works",
        lambda: fetches.add("Add from Crossref", web.SEED_FROM_CROSSREF, request()),
        labelled("Words, titles or authors", query),
        labelled("Most works", count),
        _hint("Your words go to Crossref. Works come with their abstracts, where it has them."),
    )


def harvest(fetches: Fetches) -> None:
    address, count = _text("https://example.org/oai"), _number(500, 1, MOST_RECORDS)
    subset, since = el("input"), el("input", type="date")

    def request() -> web.Harvest:
        wanted = int(count.valueAsNumber)
        return web.Harvest(address.value, wanted, subset.value.strip(), since.value)

    open_form(
        "Harvest a repository",
        "Harvest",
        lambda: fetches.add("Harvest", web.HARVEST, request()),
        labelled("Its OAI-PMH address", address),
        _side_by_side(
            labelled("Most records", count),
            labelled("Set, if any", subset),
            labelled("Changed since", since),
        ),
    )


def _text(example: str | None = None, value: str = "") -> Js:
    plain = {"autocapitalize": "off", "spellcheck": "false", "pattern": r".*\S.*"}
    return el("input", placeholder=example, value=value, required=True, **plain)


def _number(value: float, least: float, most: float, step: float = 1) -> Js:
    return el("input", type="number", value=value, min=least, max=most, step=step, required=True)


def _side_by_side(*fields: Js) -> Js:
    return el("div", *fields, class_="side-by-side")


def _hint(text: str) -> Js:
    return el("p", text, class_="faint")
