"""Fetches the pinned npm packages and wheels, once for each set of pins."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from shoal.site.paths import CACHE, PROJECT, fingerprint

NPM_PINS = [PROJECT / "package.json", PROJECT / "package-lock.json"]
WHEEL_PINS = PROJECT / "requirements" / "page.txt"
PYODIDE_TAGS = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def cached(name: str, sources: list[Path], make: Callable[[Path], None]) -> Path:
    """A folder that `make` fills. It appears whole or not at all."""
    folder = CACHE / f"{name}-{fingerprint(sources)}"
    if not folder.exists():
        print(f"Preparing {name}", flush=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            if not folder.exists():  # another build may have finished first
                draft.rename(folder)
    return folder


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise FileNotFoundError(f"{name} is not on PATH. Building the site needs Node.js 20 or later.")


def node_modules() -> Path:
    def install(folder: Path) -> None:
        for file in NPM_PINS:
            shutil.copyfile(file, folder / file.name)
        quiet = ["--no-audit", "--no-fund", "--loglevel=error"]
        command = [program("npm"), "ci", "--ignore-scripts", "--include=dev", *quiet]
        subprocess.run(command, cwd=folder, check=True)

    return cached("npm", NPM_PINS, install) / "node_modules"


def wheels() -> list[Path]:
    def download(folder: Path) -> None:
        pip = [sys.executable, "-P", "-m", "pip", "download", "-q", "--no-deps", "--require-hashes"]
        where = ["--only-binary=:all:", *PYODIDE_TAGS, "-r", str(WHEEL_PINS), "-d", str(folder)]
        subprocess.run([*pip, *where], check=True)

    return sorted(cached("wheels", [WHEEL_PINS], download).glob("*.whl"))
