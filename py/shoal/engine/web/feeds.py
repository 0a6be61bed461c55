"""Subscribing to feeds and refreshing them."""

from asyncio import Semaphore, gather
from contextlib import suppress

from msgspec.structs import replace

from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.engine.web.discovery import offered_feed
from shoal.engine.web.downloads import Arrival, Downloads, checked_address
from shoal.language.wording import counted
from shoal.model.errors import RefusalError
from shoal.model.feeds import Feed, feed_id
from shoal.protocol.jobs.web import REFRESH, SUBSCRIBE, Downloaded, Fetch, Refresh, Subscribe
from shoal.protocol.network import NOT_A_FEED, BlockedError, StoppedError
from shoal.readers.feeds.channel import Channel
from shoal.readers.reading import Reading

AT_ONCE = 6  # requests; a browser allows as many to one site
LEFT_TO_THE_COMMAND = "The page cannot read them. Run the feeds command again for new entries."


@handles(SUBSCRIBE)
async def subscribe(session: Session, request: Fetch[Subscribe]) -> Downloaded:
    url = checked_address(request.asked.address)
    downloads = Downloads(session, request)
    with downloads.running(url):
        downloads.progress(f"Fetching {url}", 0)
        try:
            reading, offered = await _read(downloads, url)
            if offered:
                url = offered
                reading, _ = await _read(downloads, url)
        except BlockedError as refusal:  # subscribed all the same, for the other ways to fetch it
            reading = _failure(Feed(feed_id(url), url, "", checked=request.now), refusal)
            reading.channel = Channel()
        else:
            if reading.channel or not reading.feeds:  # not a list of feeds
                _as_feed(reading, Feed(feed_id(url), url, "", checked=request.now))
        downloads.add(Arrival(url, reading))
    return downloads.finish()


@handles(REFRESH)
async def refresh(session: Session, request: Fetch[Refresh]) -> Downloaded:
    feeds = [replace(feed, checked=request.now) for feed in request.asked.feeds if feed.url]
    downloads = Downloads(session, request)
    slots = Semaphore(AT_ONCE)
    waited_for: list[Feed] = []  # the longest first
    readings: dict[str, Reading] = {}
    left: list[Feed] = []

    def show_progress() -> None:
        if waited_for:
            downloads.progress(f"Fetching {waited_for[0].label}", len(readings) / len(feeds))

    async def refresh_one(feed: Feed) -> None:
        async with slots:
            waited_for.append(feed)
            show_progress()
            with suppress(StoppedError):
                readings[feed.id] = await _refreshed(downloads, feed)
            waited_for.remove(feed)
            show_progress()

    with downloads.running("Refresh"):
        await gather(*map(refresh_one, feeds))
    for feed in feeds:  # in their order, not in that of the answers
        if reading := readings.get(feed.id):
            if feed.by_command and reading.feeds[0].is_blocked:
                left.append(feed)
            else:
                downloads.add(Arrival(feed.label, reading, is_refresh=True))
    if left:
        downloads.note(counted(len(left), "feed"), LEFT_TO_THE_COMMAND)
    if len(readings) < len(feeds):
        downloads.note("Refresh", f"Stopped after {len(readings)} of {len(feeds)} feeds.")
    return downloads.finish()


async def _refreshed(downloads: Downloads, feed: Feed) -> Reading:
    try:
        reading, offered = await _read(downloads, feed.url)
        if offered:  # the address of a site, which could not be read when it was subscribed to
            reading, _ = await _read(downloads, offered)
        _as_feed(reading, replace(feed, url=offered or feed.url))
    except RefusalError as refusal:
        return _failure(feed, refusal)
    reading.channel = None
    return reading


async def _read(downloads: Downloads, url: str) -> tuple[Reading, str]:
    """With the feed that it names, if it is a page."""
    file = await downloads.fetch(url)
    reading = await downloads.read(file)
    return reading, offered_feed(reading, file.url or url)


def _as_feed(reading: Reading, feed: Feed) -> None:
    """Under the subscription's own id, wherever its address redirects."""
    if reading.channel is None:
        raise RefusalError(NOT_A_FEED)
    (found,) = reading.feeds
    reading.feeds = [replace(found, id=feed.id, url=feed.url, checked=feed.checked)]
    reading.items = [replace(item, feed=feed.id) for item in reading.items]


def _failure(feed: Feed, refusal: RefusalError) -> Reading:
    is_blocked = isinstance(refusal, BlockedError)
    failed = replace(feed, problem=str(refusal), is_blocked=is_blocked, by_command=False)
    return Reading(feeds=[failed], warnings=[failed.problem])
