"""Asking for one feed, as the feeds command does."""

from http import HTTPStatus
from time import time

from msgspec.structs import replace

from shoal.engine.web.discovery import offered_feed
from shoal.engine.web.statuses import (
    BUSY,
    MOST_REDIRECTS,
    TOO_MANY_REDIRECTS,
    moved_for_good,
    retry_seconds,
)
from shoal.language.wording import DAY
from shoal.model.errors import RefusalError
from shoal.protocol.network import NOT_A_FEED, Answer, explain_status
from shoal.readers.feeds.channel import Channel, FeedEntry
from shoal.readers.feeds.identity import FeedSigns, Signs
from shoal.readers.feeds.snapshot import Fetched
from shoal.readers.file import File
from shoal.readers.strings import one_line
from shoal.site.command_files import read
from shoal.site.http_client import HttpClient

HEADERS = {
    "User-Agent": "Shoal (feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8",
}
LONGEST_REST = 7 * DAY  # whatever Retry-After says


async def poll(client: HttpClient, known: Fetched, now: int) -> Fetched:
    """A feed that is gone, or has asked for time, is left as it is."""
    if known.is_gone or known.not_before > now:
        return known
    known = replace(known, feed=replace(known.feed, checked=now, problem=""), not_before=0)
    try:
        return await _poll(client, known, known.found_at or known.feed.url, may_discover=True)
    except RefusalError as refusal:
        return _failed(known, str(refusal))


async def _poll(client: HttpClient, known: Fetched, url: str, may_discover: bool) -> Fetched:
    answers = await _follow(client, url, known)
    answer, moved = answers[-1], moved_for_good(answers) or url
    found_at = "" if moved == known.feed.url else moved  # recorded only once it gives a feed
    if answer.status == HTTPStatus.NOT_MODIFIED:
        return replace(known, found_at=found_at)
    if not answer.is_success:
        rest = retry_seconds(answer, time()) if answer.status in BUSY else None
        if answer.status == HTTPStatus.NOT_FOUND:  # the listed address may know better by now
            known = Fetched(known.feed, known.channel)
        return replace(
            _failed(known, explain_status(answer.status)),
            is_gone=answer.status == HTTPStatus.GONE,
            not_before=int(time() + min(rest, LONGEST_REST)) if rest else 0,
        )
    reading = await read(File("feed", answer.data, answer.url, charset=answer.charset))
    if (channel := reading.channel) is None:
        if may_discover and (offered := offered_feed(reading, answer.url)):
            return await _poll(client, replace(known, etag="", modified=""), offered, False)
        raise RefusalError(NOT_A_FEED)
    feed = replace(known.feed, title=known.feed.title or one_line(channel.title))
    channel = _with_earlier(channel, known.channel)
    return Fetched(feed, channel, answer.etag, answer.modified, found_at)


async def _follow(client: HttpClient, url: str, known: Fetched) -> list[Answer]:
    conditions = {"If-None-Match": known.etag, "If-Modified-Since": known.modified}
    headers = {name: value for name, value in conditions.items() if value}
    answers = [await client.get(url, headers)]
    while answers[-1].location:
        if len(answers) > MOST_REDIRECTS:
            raise RefusalError(TOO_MANY_REDIRECTS)
        answers.append(await client.get(answers[-1].location, headers))
    return answers


def _failed(known: Fetched, problem: str) -> Fetched:
    return replace(known, feed=replace(known.feed, problem=problem))


def _with_earlier(channel: Channel, earlier: Channel) -> Channel:
    """A busy feed drops its entries within hours. Undated ones would never age, so they go."""

    def signs(entry: FeedEntry) -> Signs:
        return Signs.of(entry.guid, entry.url, entry.title, entry.date, entry.html)

    current = FeedSigns(list(map(signs, channel.entries)))
    again = set(
        current.pairs(list(map(signs, earlier.entries)), range(len(channel.entries))).values()
    )
    keys = {entry.key for entry in channel.entries}
    dropped = (
        entry
        for place, entry in enumerate(earlier.entries)
        if entry.date and place not in again and entry.key not in keys
    )
    return replace(channel, entries=(*channel.entries, *dropped))
