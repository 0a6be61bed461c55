"""The options and the exit status that the feeds and links commands share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from shoal.model.errors import RefusalError
from shoal.protocol.network import TIMEOUT_SECONDS

UNUSABLE_FILE = 2


def run_command(
    parser: ArgumentParser, arguments: list[str], run: Callable[[Namespace], int]
) -> int:
    out = Path(f"shoal-{parser.prog}.json")
    parser.add_argument("--out", type=Path, default=out, help="default: %(default)s")
    parser.add_argument(
        "--timeout", type=float, default=TIMEOUT_SECONDS, help="seconds for a request (%(default)s)"
    )
    options = parser.parse_args(arguments)
    if not options.timeout > 0:
        parser.error("--timeout must be above 0")
    try:
        return run(options)
    except (RefusalError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return UNUSABLE_FILE
