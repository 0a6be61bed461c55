"""The part of the site that is not Shoal's own: Pyodide, PyScript and the wheels."""

import json
import re
import shutil
from email import message_from_bytes
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from shoal.site import bytecode
from shoal.site.downloads import NPM_PINS, WHEEL_PINS, cached, node_modules, program, wheels
from shoal.site.paths import STATIC

INTERPRETER = STATIC / "interpreter.mjs"
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
# PyScript loads the rest (editor, terminal, TOML) only for features that the page does not use.
PYSCRIPT_FILES = ["core.js", "core-*.js", "pyodide_graph-*.js", "error-*.js"]


def runtime() -> Path:
    """A folder whose name changes with its content."""
    recipe = [Path(__file__), Path(bytecode.__file__), INTERPRETER]
    return cached("runtime", [*NPM_PINS, WHEEL_PINS, *recipe], _make)


def precompile(folder: Path) -> None:
    bytecode.precompile(folder, program("node"), node_modules() / "pyodide")


def _make(folder: Path) -> None:
    pyodide = node_modules() / "pyodide"
    pyscript = node_modules() / "@pyscript" / "core" / "dist"
    files = [INTERPRETER, *(pyodide / name for name in PYODIDE_FILES), *wheels()]
    for file in files + [file for pattern in PYSCRIPT_FILES for file in pyscript.glob(pattern)]:
        shutil.copyfile(file, folder / file.name)
    precompile(folder)
    # Pyodide's own loader reads this list, so wheels load by name and with what they require.
    packages = {_package_name(wheel.name): wheel for wheel in sorted(folder.glob("*.whl"))}
    lock = {
        "info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "packages": {name: _lock_entry(wheel, set(packages)) for name, wheel in packages.items()},
    }
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def _package_name(wheel: str) -> str:
    return _normal(wheel.split("-")[0])


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _lock_entry(wheel: Path, shipped: set[str]) -> dict[str, Any]:
    with ZipFile(wheel) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        metadata = message_from_bytes(archive.read(name))
    required = {
        _normal(re.split(r"[^\w.-]", line)[0])
        for line in metadata.get_all("Requires-Dist", [])
        if "extra ==" not in line
    }
    return {
        "name": _package_name(wheel.name),
        "version": metadata["Version"],
        "file_name": wheel.name,
        "install_dir": "site",
        "package_type": "package",
        "sha256": sha256(wheel.read_bytes()).hexdigest(),
        "imports": [],
        "depends": sorted(required & shipped),
    }
