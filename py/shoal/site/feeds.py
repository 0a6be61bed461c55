"""The feeds command: fetch a list of feeds into one file to drop on the page."""

import asyncio
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import time

from msgspec import DecodeError, json
from msgspec.structs import replace

from shoal.model.errors import RefusalError
from shoal.model.wording import DAY, counted
from shoal.protocol.network import NOT_A_FEED, TIMEOUT_SECONDS
from shoal.readers.detection import read_file
from shoal.readers.feeds.channel import Channel
from shoal.readers.feeds.snapshot import Fetched, Snapshot
from shoal.readers.file import File
from shoal.readers.reading import Reading
from shoal.readers.strings import one_line
from shoal.site.feed_download import download

AT_ONCE = 8


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="feeds", description=__doc__)
    parser.add_argument("opml", type=Path, help="the list of feeds")
    parser.add_argument(
        "--out", type=Path, default=Path("shoal-feeds.json"), help="default: %(default)s"
    )
    parser.add_argument(
        "--days", type=int, default=30, help="keep entries this long, or with 0 for good (30)"
    )
    parser.add_argument(
        "--timeout", type=float, default=TIMEOUT_SECONDS, help="seconds for each feed (%(default)s)"
    )
    options = parser.parse_args(arguments)
    try:
        return _run(options.opml, options.out, options.days, options.timeout)
    except (RefusalError, OSError) as error:
        print(f"feeds: {error}", file=sys.stderr)
        return 2


def _run(opml: Path, out: Path, days: int, timeout: float) -> int:
    try:
        listing = _read(File(opml.name, opml.read_bytes()))
    except RefusalError as refusal:
        raise RefusalError(f"{opml}: {refusal}") from refusal
    if not listing.feeds or listing.channel:
        raise RefusalError(f"{opml} is not an OPML list of feeds.")
    earlier, now = _earlier(out, days), int(time())
    wanted = {
        feed.id: replace(earlier.get(feed.id, Fetched(feed)), feed=replace(feed, checked=now))
        for feed in listing.feeds
    }
    with ThreadPoolExecutor(AT_ONCE) as pool:
        fetched = list(pool.map(lambda known: _update(known, timeout), wanted.values()))
    found = _count(fetched)
    fetched = [_recent(each, now - days * DAY) if days else each for each in fetched]
    out.parent.mkdir(parents=True, exist_ok=True)
    unfinished = out.with_name(out.name + ".part")
    unfinished.write_bytes(json.encode(Snapshot(fetched, days)))
    unfinished.replace(out)
    failed = [each.feed for each in fetched if each.feed.problem]
    for feed in failed:
        print(f"{feed.label}: {feed.problem}", file=sys.stderr)
    entries = _count(fetched)
    feeds = f"{len(fetched) - len(failed)} of {counted(len(fetched), 'feed')}"
    print(f"{feeds}, {counted(entries, 'entry', 'entries')}, in {out}")
    if found > entries:
        print(f"Left out {found - entries:,} older than {days} days. --days 0 keeps them.")
    return int(len(failed) == len(fetched))


def _count(fetched: list[Fetched]) -> int:
    return sum(len(each.channel.entries) for each in fetched)


def _read(file: File) -> Reading:
    async def installed(*packages: str) -> None:
        """On a machine the readers' libraries come with Shoal."""

    return asyncio.run(read_file(file, installed))


def _earlier(out: Path, days: int) -> dict[str, Fetched]:
    """The last run's file is also the cache. For another period, feeds are asked for afresh."""
    if not out.exists():
        return {}
    try:
        last = json.decode(out.read_bytes(), type=Snapshot)
    except DecodeError as error:
        raise RefusalError(f"{out} is some other file. Name another with --out.") from error
    return {
        each.feed.id: each if last.days == days else Fetched(each.feed, each.channel)
        for each in last.feeds
    }


def _update(known: Fetched, timeout: float) -> Fetched:
    try:
        answer = download(known.feed.url, known.etag, known.modified, timeout)
        if answer is None:
            return known
        channel = _read(File("feed", answer.data, answer.url)).channel
        if channel is None:
            raise RefusalError(NOT_A_FEED)
    except RefusalError as refusal:
        return replace(known, feed=replace(known.feed, problem=str(refusal)))
    feed = replace(known.feed, title=known.feed.title or one_line(channel.title))
    return Fetched(feed, _with_earlier(channel, known.channel), answer.etag, answer.modified)


def _with_earlier(channel: Channel, earlier: Channel) -> Channel:
    """A busy feed drops its entries within hours. Undated ones would never age, so they go."""
    current = {entry.key for entry in channel.entries}
    dropped = (entry for entry in earlier.entries if entry.date and entry.key not in current)
    return replace(channel, entries=(*channel.entries, *dropped))


def _recent(fetched: Fetched, oldest: int) -> Fetched:
    entries = tuple(entry for entry in fetched.channel.entries if (entry.date or oldest) >= oldest)
    return replace(fetched, channel=replace(fetched.channel, entries=entries))
