"""`python3 build.py`: makes the checkout's virtual environment and runs a command in it."""

import os
import subprocess
import sys
import venv

from shoal.site.paths import PROJECT

ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = PROJECT / "requirements" / "dev.txt"


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (nothing has checked the version yet)
        return _fail("Shoal needs Python 3.11 or later.")
    try:
        if not any(PYTHON.parent.glob("pip*")):  # also after a set-up that was cut short
            venv.create(ENVIRONMENT, with_pip=True)
        _install(arguments[0] if arguments else "build")
        environment = os.environ | {"PYTHONPATH": str(PROJECT / "py")}
        # -P keeps the checkout off the module path, where py/ and build.py would hide packages.
        return subprocess.call([PYTHON, "-P", "-m", "shoal.site.cli", *arguments], env=environment)
    except subprocess.CalledProcessError as error:
        return _fail(f"Set-up failed: {error}")
    except KeyboardInterrupt:
        return 130


def _install(command: str) -> None:
    """Only what the command needs, and only when the pins have changed."""
    if command in {"feeds", "links"}:
        import tomllib  # not before the version check

        project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
        stamp, wanted = "commands.txt", ["-c", str(PINS), *project["dependencies"]]
    elif command in {"test", "lint", "bench"}:
        stamp, wanted = "installed.txt", ["-r", str(PINS)]
    else:
        return
    installed = ENVIRONMENT / stamp
    if not installed.exists() or installed.read_bytes() != PINS.read_bytes():
        print("Installing Python packages into .venv", flush=True)
        subprocess.run([PYTHON, "-P", "-m", "pip", "install", "-q", *wanted], check=True)
        installed.write_bytes(PINS.read_bytes())


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1
