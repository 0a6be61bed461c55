"""Where the site's sources are, in a checkout or in an installed package."""

import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries a copy of the checkout's top-level files.
_INSTALLED = PACKAGE / "site" / "project"
PROJECT = _INSTALLED if _INSTALLED.is_dir() else PACKAGE.parent.parent
STATIC = PROJECT / "static"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "shoal")


def files_under(folder: Path) -> list[Path]:
    return sorted(
        path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )


def fingerprint(files: Iterable[Path]) -> str:
    """Changes whenever a file's name or content does."""
    digest = sha256()
    for file in files:
        digest.update(file.name.encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:10]
