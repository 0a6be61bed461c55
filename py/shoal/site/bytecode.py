"""Turns the sources in zip files into bytecode, which halves the page's start-up time.

Only the page's own Python writes bytecode that it can read, so `precompile` runs this module
again inside Pyodide, under Node.
"""

import marshal
import subprocess
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNUSED_FOLDERS = {"tests", "include", "f2py", "_examples", "_pyinstaller"}
UNUSED_ENDINGS = (".pyi", ".pxd", ".pyx", ".h", ".c", ".a", "/")
UNUSED_PARTS = ("_tests.", "_test_")  # numpy's compiled test modules
# Pyodide links every compiled module of a wheel as it loads it, used or not.
UNUSED_MODULES = (
    *(f"numpy/{name}" for name in ("random/", "fft/", "polynomial/", "testing/", "linalg/lapack")),
    *("_pyrepl/", "pydoc", "unittest/", "multiprocessing/", "xmlrpc/", "wsgiref/", "dbm/"),
    *("sqlite3/", "_pydecimal", "_pydatetime", "_pyio", "doctest", "pdb", "pickletools"),
    *("imaplib", "smtplib", "mailbox", "ftplib", "poplib", "optparse", "http/server"),
    *("bdb", "pstats", "difflib", "trace.", "modulefinder", "wave", "concurrent/interpreters/"),
    *("numpy/conftest", "chardet/models/training"),
)
KEEP_DOCSTRINGS = ("pyodide/", "_pyodide/")  # Pyodide builds its proxies' types from them

RUN_IN_PYODIDE = """
const [pyodide, script, folder] = process.argv.slice(1);
// The columns of each instruction are a tenth of the download, and no use without the sources.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const python = await (await import(pyodide)).loadPyodide({ env });
python.mountNodeFS("/archives", folder);
python.runPython((await import("node:fs")).readFileSync(script, "utf8"));
"""


def precompile(folder: Path, node: str, pyodide: Path) -> None:
    """Rewrite every wheel and zip file in the folder."""
    arguments = [(pyodide / "pyodide.mjs").as_uri(), __file__, str(folder)]
    subprocess.run([node, "--input-type=module", "-e", RUN_IN_PYODIDE, *arguments], check=True)


def _is_used(name: str) -> bool:
    if ".dist-info/" in name:  # the licences
        return not name.endswith("/")
    return not (
        name.endswith(UNUSED_ENDINGS)
        or name.startswith(UNUSED_MODULES)
        or UNUSED_FOLDERS.intersection(name.split("/"))
        or (name.endswith(".so") and any(part in name for part in UNUSED_PARTS))
    )


def _rewrite(archive: Path) -> None:
    with ZipFile(archive) as source:
        members = {name: source.read(name) for name in source.namelist() if _is_used(name)}
    with ZipFile(archive, "w") as target:
        for name, content in sorted(members.items()):
            if name.endswith(".py"):
                level = 0 if name.startswith(KEEP_DOCSTRINGS) else 2
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                name, content = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            # A bare ZipInfo has a fixed date, so the same sources give the same file.
            target.writestr(ZipInfo(name), content, ZIP_DEFLATED)


if __name__ == "__main__" and sys.platform == "emscripten":
    for found in [*Path("/archives").glob("*.whl"), *Path("/archives").glob("*.zip")]:
        _rewrite(found)
