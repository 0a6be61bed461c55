"""The `test` and `lint` commands."""

import os
import subprocess
import sys

from shoal.site.browsers import install_chromium, install_desktop, install_firefox
from shoal.site.paths import PROJECT


def test(arguments: list[str]) -> int:
    install_chromium()
    install_firefox()
    install_desktop()
    os.environ["OMP_NUM_THREADS"] = "1"  # numpy's threads would only fight with the other tests
    return _run("pytest", "--numprocesses=2", "--dist=loadfile", *arguments)


def lint(arguments: list[str]) -> int:
    return max(_run("ruff", "check", *arguments), _run("ruff", "format", "--check"), _run("mypy"))


def _run(*command: str) -> int:
    return subprocess.call([sys.executable, "-P", "-m", *command], cwd=PROJECT)
