"""`python3 build.py`: makes the checkout's virtual environment and runs a command in it."""

import os
import subprocess
import sys
import venv

from shoal.site.paths import PROJECT

ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEED_PACKAGES = {"test", "lint", "bench", "feeds"}


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (nothing has checked the version yet)
        return _fail("Shoal needs Python 3.11 or later.")
    try:
        if not PYTHON.exists():
            venv.create(ENVIRONMENT, with_pip=True)
        if NEED_PACKAGES.intersection(arguments[:1]):
            _install_packages()
        environment = os.environ | {"PYTHONPATH": str(PROJECT / "py")}
        # -P keeps the checkout off the module path, where py/ and build.py would hide packages.
        return subprocess.call([PYTHON, "-P", "-m", "shoal.site.cli", *arguments], env=environment)
    except subprocess.CalledProcessError as error:
        return _fail(f"Set-up failed: {error}")
    except KeyboardInterrupt:
        return 130


def _install_packages() -> None:
    wanted = PROJECT / "requirements" / "dev.txt"
    installed = ENVIRONMENT / "installed.txt"
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        print("Installing Python packages into .venv", flush=True)
        subprocess.run([PYTHON, "-P", "-m", "pip", "install", "-qr", wanted], check=True)
        installed.write_bytes(wanted.read_bytes())


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1
