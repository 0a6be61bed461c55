"""The `bench` command."""

import argparse
import platform
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory

from shoal.bench import (
    collage,
    keeping,
    library,
    links,
    live,
    network,
    owners,
    quality,
    reading,
    searching,
    tidying,
)
from shoal.bench.frame import Bench
from shoal.bench.inputs import Inventor, bookmark_file
from shoal.site.assemble import build
from shoal.site.browsers import install_chromium
from shoal.site.driver import chromium, served

AT_EACH_SIZE = {
    "searching": searching.at_size,
    "collage": collage.at_size,
    "library": library.at_size,
}
ALONE = {
    "searching": searching.alone,
    "collage": collage.alone,
    "tidying": tidying.alone,
    "extension": live.alone,
    "network": network.alone,
    "links": links.alone,
    "reading": reading.alone,
    "keeping": keeping.alone,
    "quality": quality.alone,
    "collections": owners.alone,
}
SCENARIOS = list(AT_EACH_SIZE | ALONE)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python3 build.py bench")
    parser.add_argument("--sizes", type=int, nargs="*", default=[100, 10_000, 100_000])
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    parser.add_argument("--corpora", type=Path, help="a folder of labelled corpora, as JSON Lines")
    parser.add_argument("--collections", type=Path, help="a folder of people's filed bookmarks")
    options = parser.parse_args(arguments)
    sized = [scenario for name, scenario in AT_EACH_SIZE.items() if name in options.only]
    install_chromium()
    with TemporaryDirectory() as folder:
        build(Path(folder))
        with served(Path(folder)) as server, chromium() as browser:
            bench = Bench(browser, Path(folder), server.url, options.corpora, options.collections)
            for size in options.sizes if sized else ():
                bookmarks = bookmark_file(Inventor().links(size))
                with bench.page() as driver:
                    library.timed_import(bench, driver, bookmarks, size)
                    for scenario in sized:
                        scenario(bench, driver, size)
            for name, alone in ALONE.items():
                if name in options.only:
                    alone(bench)
            print(f"\nChromium {browser.version}, {cpu_count()} cores, {platform.machine()}\n")
    print(bench.tables(options.sizes))
    return 0
