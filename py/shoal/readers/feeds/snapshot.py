"""The file that the feeds command writes: many feeds, each with its status."""

from msgspec import Struct, json
from msgspec.structs import replace

from shoal.model.feeds import Feed, feed_id
from shoal.model.record import Record
from shoal.readers.addresses import web_address
from shoal.readers.feeds.channel import Channel
from shoal.readers.feeds.entries import add_entries
from shoal.readers.file import File
from shoal.readers.limits import checked_json
from shoal.readers.reading import Reading


class Fetched(Record, frozen=True):
    feed: Feed
    channel: Channel = Channel()
    etag: str = ""  # this and the next make the following request conditional
    modified: str = ""
    found_at: str = ""  # where it moved for good, or the feed that the listed site names
    is_gone: bool = False  # it answered 410, and is not asked again
    not_before: int = 0  # the time that its Retry-After named


class FetchedFeeds(Struct, tag_field="format", tag="shoal-feeds-1"):
    feeds: list[Fetched]
    days: int = 0  # how long entries were kept, if not for good


def read(file: File) -> Reading:
    reading = Reading()
    for fetched in json.decode(checked_json(file.text), type=FetchedFeeds).feeds:
        url = web_address(fetched.feed.url)
        site = web_address(fetched.feed.site)
        feed = replace(fetched.feed, id=feed_id(url), url=url, site=site, by_command=True)
        reading.feeds.append(feed)
        add_entries(reading, replace(feed, url=fetched.found_at or url), fetched.channel)
        if feed.problem:
            reading.warnings.append(f"{feed.label}: {feed.problem}")
    return reading
