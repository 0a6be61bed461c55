"""The feeds command: fetch a list of feeds into one file to drop on the page."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from pathlib import Path
from time import time

from msgspec.structs import replace

from shoal.language.wording import DAY, counted
from shoal.model.errors import RefusalError
from shoal.model.feeds import Feed
from shoal.model.items import site_of
from shoal.readers.feeds.snapshot import Fetched, FetchedFeeds
from shoal.readers.file import File
from shoal.site.command_files import earlier_output, read, write_output
from shoal.site.command_line import run_command
from shoal.site.feed_polling import HEADERS, poll
from shoal.site.http_client import http_client

AT_ONCE, AT_ONCE_ON_A_SITE = 16, 4  # requests


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="feeds", description=__doc__)
    parser.add_argument("opml", type=Path, help="the list of feeds")
    parser.add_argument(
        "--days", type=int, default=30, help="keep entries this long, or with 0 for good (30)"
    )
    return run_command(parser, arguments, _run)


def _run(options: Namespace) -> int:
    opml, out, days = options.opml, options.out, options.days
    try:
        listing = asyncio.run(read(File(opml.name, opml.read_bytes())))
    except RefusalError as refusal:
        raise RefusalError(f"{opml}: {refusal}") from refusal
    if not listing.feeds or listing.channel:
        raise RefusalError(f"{opml} is not an OPML list of feeds.")
    earlier, now = _earlier(out, days), int(time())
    wanted = {feed.id: _as_listed(feed, earlier.get(feed.id)) for feed in listing.feeds}
    fetched = asyncio.run(_poll_all(list(wanted.values()), now, options.timeout))
    found = _count(fetched)
    fetched = [_recent(each, now - days * DAY) if days else each for each in fetched]
    write_output(out, FetchedFeeds(fetched, days))
    for each in fetched:
        if each.feed.problem:
            rest = " It is not asked again." * each.is_gone
            print(f"{each.feed.label}: {each.feed.problem}{rest}", file=sys.stderr)
        elif each.found_at != wanted[each.feed.id].found_at and each.found_at:
            print(f"{each.feed.label} is now fetched from {each.found_at}")
    failed = [each for each in fetched if each.feed.problem]
    entries = _count(fetched)
    feeds = f"{len(fetched) - len(failed)} of {counted(len(fetched), 'feed')}"
    print(f"{feeds}, {counted(entries, 'entry', 'entries')}, in {out}")
    if found > entries:
        print(f"Left out {found - entries:,} older than {days} days. --days 0 keeps them.")
    return int(len(failed) == len(fetched))


def _count(fetched: list[Fetched]) -> int:
    return sum(len(each.channel.entries) for each in fetched)


def _earlier(out: Path, days: int) -> dict[str, Fetched]:
    """The last run's file is also the cache. For another period, feeds are asked for afresh."""
    last = earlier_output(out, FetchedFeeds) or FetchedFeeds([])
    return {
        each.feed.id: each if last.days == days else replace(each, etag="", modified="")
        for each in last.feeds
    }


def _as_listed(feed: Feed, known: Fetched | None) -> Fetched:
    """The list's name and folder, with what the last run found."""
    if known is None:
        return Fetched(feed)
    title = feed.title or known.feed.title
    return replace(known, feed=replace(known.feed, title=title, folder=feed.folder, site=feed.site))


async def _poll_all(feeds: list[Fetched], now: int, timeout: float) -> list[Fetched]:
    slots = asyncio.Semaphore(AT_ONCE)
    sites: defaultdict[str, asyncio.Semaphore] = defaultdict(
        lambda: asyncio.Semaphore(AT_ONCE_ON_A_SITE)
    )

    async def poll_one(known: Fetched) -> Fetched:
        async with sites[site_of(known.feed.url)], slots:
            return await poll(client, known, now)

    async with http_client(HEADERS, timeout, AT_ONCE) as client:
        return await asyncio.gather(*map(poll_one, feeds))


def _recent(fetched: Fetched, oldest: int) -> Fetched:
    entries = tuple(entry for entry in fetched.channel.entries if (entry.date or oldest) >= oldest)
    return replace(fetched, channel=replace(fetched.channel, entries=entries))
