"""The links command: check the links of a file, and write a report to drop on the page."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from time import monotonic

from tqdm import tqdm

from shoal.engine.web.links.checker import LinkChecker
from shoal.language.wording import counted
from shoal.model.links import CheckedLink, summary
from shoal.protocol.network import Answer
from shoal.readers.feeds.link_report import LinkReport
from shoal.site.command_files import earlier_output, write_output
from shoal.site.command_line import run_command
from shoal.site.http_client import http_client
from shoal.site.link_sources import links_in
from shoal.site.resolver import LinkResolver

AT_ONCE = 64  # requests, each to another site
SAVE_EVERY = 10  # seconds
INTERRUPTED = 130
HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Shoal link checker)",
    "Accept": "text/html, */*;q=0.8",
}


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="links", description=__doc__)
    parser.add_argument("file", type=Path, help="bookmarks, any list of links, or a workspace")
    parser.add_argument(
        "--private", action="store_true", help="ask local and private addresses too"
    )
    return run_command(parser, arguments, _run)


def _run(options: Namespace) -> int:
    out: Path = options.out
    urls = asyncio.run(links_in(options.file))
    earlier = earlier_output(out, LinkReport)
    unfinished = earlier.links if earlier and not earlier.is_complete else []
    wanted = set(urls)
    # A link that was skipped costs nothing to look at again, and the options may have changed.
    links = [
        each for each in unfinished if each.check.url in wanted and each.check.status != "skipped"
    ]
    if links:
        print(f"Carrying on from {counted(len(links), 'link')} in {out}", file=sys.stderr)
    write_output(out, LinkReport(links, is_complete=False))  # fails now, not after the work
    try:
        asyncio.run(_check(urls, links, options))
    except KeyboardInterrupt:
        print(f"Stopped at {len(links):,} of {len(urls):,}. Run the same command to carry on.")
        return INTERRUPTED
    finally:
        write_output(out, LinkReport(links, is_complete=len(links) == len(urls)))
    print(f"{counted(len(links), 'link')}: {summary(links)}. Drop {out} on the page.")
    if not options.private and any(link.check.status == "skipped" for link in links):
        print("Addresses with a login or token are skipped, and private ones without --private.")
    return 0


async def _check(urls: list[str], links: list[CheckedLink], options: Namespace) -> None:
    """Adds to `links` as it goes, so that an interruption loses nothing."""
    done, saved = {link.check.url for link in links}, monotonic()

    def on_checked(link: CheckedLink) -> None:
        nonlocal saved
        links.append(link)
        bar.update()
        if monotonic() - saved > SAVE_EVERY:
            write_output(options.out, LinkReport(links, is_complete=False))
            saved = monotonic()

    async def ask(url: str) -> Answer:
        return await client.get(url, only_head=True)

    resolver = LinkResolver(urls, options.private)
    async with http_client(HEADERS, options.timeout, AT_ONCE, resolver) as client:
        with tqdm(total=len(urls), initial=len(done), unit=" links", disable=None) as bar:
            checker = LinkChecker(ask, asyncio.sleep, on_checked, AT_ONCE, options.private)
            await checker.check(url for url in urls if url not in done)
