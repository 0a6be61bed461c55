"""The entries of a feed, as items."""

from collections import Counter, defaultdict

from shoal.language.wording import shorten
from shoal.model.feeds import Feed, feed_id
from shoal.model.items import Body, Element, Item
from shoal.model.record import make_id
from shoal.readers.addresses import web_address
from shoal.readers.documents.document import TITLE_LENGTH, add_document, opening
from shoal.readers.feeds.channel import Channel, FeedEntry
from shoal.readers.markup import read_markup
from shoal.readers.reading import Reading
from shoal.readers.strings import clean, distinct, one_line

MOST_TAGS = 8  # some sites list every keyword that they have
FEWEST_REPEATS = 4  # a passage in so many entries, and in most, is the feed's and not theirs
OPENING_AS_TITLE = 80  # characters; short posts have no title


def read_channel(channel: Channel, fetched_from: str | None) -> Reading:
    url = fetched_from or web_address(channel.url)
    title, site = one_line(channel.title), web_address(channel.site, url)
    feed = Feed(feed_id(url or site + title), url, title, site=site)
    reading = Reading(feeds=[feed], channel=channel)
    add_entries(reading, feed, channel)
    return reading


def add_entries(reading: Reading, feed: Feed, channel: Channel) -> None:
    """An id here only tells the entries apart. An import finds which of them it already has."""
    # An entry whose text is revised is the same entry, unless the feed holds both versions.
    versions: defaultdict[tuple[str, ...], set[FeedEntry]] = defaultdict(set)
    for entry in channel.entries:
        versions[entry.key].add(entry)
    urls = [web_address(entry.url, feed.url or feed.site) for entry in channel.entries]
    bases = [url or feed.site for url in urls]
    bodies = list(map(read_markup, (entry.html for entry in channel.entries), bases))
    boilerplate = _repeated(bodies)
    for order, entry in enumerate(channel.entries):
        url, whole = urls[order], bodies[order]
        own = tuple(part for part in whole.elements if part not in boilerplate)
        body = Body(own or whole.elements, whole.links)
        by_text = len(versions[entry.key]) > 1 or not (entry.guid or entry.url)
        identity = (channel.site, *entry.key, *((entry.html, str(entry.date)) if by_text else ()))
        title = one_line(entry.title) or shorten(opening(body.elements), OPENING_AS_TITLE)
        if not (title or url):
            reading.skipped["empty entry"] += 1
            continue
        item = Item(
            id=make_id("entry", *map(clean, identity)),
            title=shorten(title, TITLE_LENGTH),
            url=url or None,
            kind="entry",
            date=entry.date,
            tags=distinct(entry.tags)[:MOST_TAGS],
            order=order,
            authors=distinct(entry.authors),
            image=web_address(entry.image, url),
            feed=feed.id,
            guid=clean(entry.guid),
        )
        add_document(reading, item, body, base=bases[order])


def _repeated(bodies: list[Body]) -> set[Element]:
    """Footers and share buttons, which would group entries by feed rather than by topic."""
    counts = Counter(element for body in bodies for element in set(body.elements))
    least = max(FEWEST_REPEATS, len(bodies) // 2 + 1)
    return {element for element, count in counts.items() if count >= least}
