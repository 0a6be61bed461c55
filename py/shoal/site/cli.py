"""The `shoal` command, which `python3 build.py` also runs."""

import argparse
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from shoal.site.assemble import build
from shoal.site.paths import CACHE, PROJECT
from shoal.site.server import DEFAULT_PORT, serve

IN_CHECKOUT = (PROJECT / "tests").is_dir()
DEFAULT_OUT = PROJECT / "dist" if IN_CHECKOUT else CACHE / "dist"

# Commands that read their own arguments: name -> (module, function, help).
DELEGATED = {"feeds": ("shoal.site.feeds", "main", "fetch an OPML file's feeds into one file")}
if IN_CHECKOUT:
    DELEGATED |= {
        "test": ("shoal.site.checks", "test", "build, then run the tests; takes pytest's options"),
        "lint": ("shoal.site.checks", "lint", "run ruff and mypy"),
        "bench": ("shoal.bench.cli", "main", "time every feature in a real browser"),
    }


def main() -> int:
    arguments = sys.argv[1:]
    try:
        if arguments and arguments[0] in DELEGATED:
            module, function, _ = DELEGATED[arguments[0]]
            return int(getattr(import_module(module), function)(arguments[1:]))
        options = _parser().parse_args(arguments)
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
    for name, (_, _, description) in DELEGATED.items():
        commands.add_parser(name, help=description)
    return parser


if __name__ == "__main__":
    sys.exit(main())
