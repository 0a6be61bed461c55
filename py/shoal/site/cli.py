"""The `shoal` command, which `python3 build.py` also runs."""

import argparse
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from shoal.site.assemble import build
from shoal.site.extension import BROWSERS, build_extension
from shoal.site.paths import CACHE, PROJECT
from shoal.site.server import DEFAULT_PORT, serve

IN_CHECKOUT = (PROJECT / "tests").is_dir()
DEFAULT_OUT = PROJECT / "dist" if IN_CHECKOUT else CACHE / "dist"


# Each imports its module late, since a command's libraries are installed only when it is run.
def _feeds(arguments: list[str]) -> int:
    from shoal.site import feeds

    return feeds.main(arguments)


def _links(arguments: list[str]) -> int:
    from shoal.site import links

    return links.main(arguments)


def _test(arguments: list[str]) -> int:
    from shoal.site import checks

    return checks.test(arguments)


def _lint(arguments: list[str]) -> int:
    from shoal.site import checks

    return checks.lint(arguments)


def _bench(arguments: list[str]) -> int:
    from shoal.bench import cli

    return cli.main(arguments)


# Commands that read their own arguments, each with its line of help.
DELEGATED: dict[str, tuple[Callable[[list[str]], int], str]] = {
    "feeds": (_feeds, "fetch an OPML file's feeds into one file"),
    "links": (_links, "check the links of a file, and write a report"),
}
if IN_CHECKOUT:
    DELEGATED |= {
        "test": (_test, "build, then run the tests; takes pytest's options"),
        "lint": (_lint, "run ruff and mypy"),
        "bench": (_bench, "time every feature in a real browser"),
    }


def main() -> int:
    arguments = sys.argv[1:]
    try:
        if arguments and arguments[0] in DELEGATED:
            command, _ = DELEGATED[arguments[0]]
            return command(arguments[1:])
        options = _parser().parse_args(arguments)
        if options.command == "extension":
            options.out = options.out or Path(f"shoal-extension-{options.browser}")
            build_extension(options.out, options.browser)
        else:
            build(options.out)
        print(f"Built {options.out}", flush=True)
        if options.command == "serve":
            serve(options.out, options.port)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"shoal: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python3 build.py" if IN_CHECKOUT else "shoal")
    parser.set_defaults(out=DEFAULT_OUT)
    commands = parser.add_subparsers(dest="command", required=not IN_CHECKOUT)
    building = commands.add_parser("build", help="write the site to a folder")
    building.add_argument("--out", type=Path, default=PROJECT / "dist" if IN_CHECKOUT else "dist")
    serving = commands.add_parser("serve", help="build the site and serve it on this machine")
    serving.add_argument("--port", type=int, default=DEFAULT_PORT)
    packing = commands.add_parser("extension", help="write the browser extension")
    packing.add_argument("--browser", choices=BROWSERS, default=BROWSERS[0])
    packing.add_argument("--out", type=Path, help="a folder, or a file that ends in .zip")
    for name, (_, description) in DELEGATED.items():
        commands.add_parser(name, help=description)
    return parser


if __name__ == "__main__":
    sys.exit(main())
