"""The notices that the site carries, with the licence texts that are in no wheel."""

import json
import re
from pathlib import Path

from shoal.site.downloads import node_modules
from shoal.site.paths import PROJECT, STATIC, files_under

PYSCRIPT = "@pyscript/core"
PACKAGE_IN_PATH = re.compile(r".*node_modules/((?:@[^/]+/)?[^/]+)")


def notices() -> str:
    texts = {file.stem: file.read_text("utf-8") for file in files_under(STATIC / "licences")}
    texts |= {name: _licence(node_modules() / name) for name in [PYSCRIPT, *_bundled()]}
    sections = (f"## {name}\n\n{text.strip()}\n" for name, text in texts.items())
    return "\n".join([(PROJECT / "NOTICES.md").read_text("utf-8"), *sections])


def _bundled() -> list[str]:
    """The libraries inside PyScript's script, which its source map lists."""
    (source_map,) = (node_modules() / PYSCRIPT / "dist").glob("core-*.js.map")
    paths = json.loads(source_map.read_bytes())["sources"]
    return sorted({found[1] for path in paths if (found := PACKAGE_IN_PATH.match(path))})


def _licence(package: Path) -> str:
    if files := sorted(package.glob("LICENSE*")):
        return files[0].read_text("utf-8")
    described = json.loads((package / "package.json").read_bytes())
    return f"By {described['author']}, under the {described['license']} licence."
