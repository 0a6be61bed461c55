"""The `bench` command.

A scenario module has `at_size(bench, driver, size)`, run on a library of each size, or
`alone(bench)`, run once, or both.
"""

import argparse
import platform
from importlib import import_module
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory

from shoal.bench.frame import Bench
from shoal.bench.inputs import Inventor, bookmark_file
from shoal.bench.library import timed_import
from shoal.site.assemble import build
from shoal.site.browsers import install_chromium
from shoal.site.driver import chromium, served

SCENARIOS = ["searching", "collage", "library", "reading", "keeping", "quality"]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python3 build.py bench")
    parser.add_argument("--sizes", type=int, nargs="*", default=[100, 10_000, 100_000])
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    parser.add_argument("--corpora", type=Path, help="a folder of labelled corpora, as JSON Lines")
    options = parser.parse_args(arguments)
    scenarios = [import_module(f"shoal.bench.{name}") for name in options.only]
    sized = [scenario for scenario in scenarios if hasattr(scenario, "at_size")]
    install_chromium()
    with TemporaryDirectory() as folder:
        build(Path(folder))
        with served(Path(folder)) as server, chromium() as browser:
            bench = Bench(browser, server.url, options.corpora)
            for size in options.sizes if sized else ():
                bookmarks = bookmark_file(Inventor().links(size))
                with bench.page() as driver:
                    timed_import(bench, driver, bookmarks, size)
                    for scenario in sized:
                        scenario.at_size(bench, driver, size)
            for scenario in scenarios:
                if hasattr(scenario, "alone"):
                    scenario.alone(bench)
            print(f"\nChromium {browser.version}, {cpu_count()} cores, {platform.machine()}\n")
    print(bench.tables(options.sizes))
    return 0
