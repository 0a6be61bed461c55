"""Writes the site. Static hosts cache files, so each asset's folder is named for its content."""

import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from shoal.site.notices import notices
from shoal.site.paths import PACKAGE, PROJECT, STATIC, files_under, fingerprint
from shoal.site.runtime import precompile, runtime

HOST_ONLY = {"site", "bench", "fitting"}
ENTRY_POINTS = ["page.py", "worker.py"]
MARKER = ".nojekyll"  # also tells GitHub Pages to serve the files as they are
SERVICE_WORKER = "service-worker.js"
# An earlier build's folders, and what the Pages workflow, Chromium or macOS put beside them.
ALSO_OURS = (
    "runtime-",
    "app-",
    "data-",
    "public-feeds.json",
    "shoal-extension-",
    "_metadata",
    ".DS_",
)


def build(out: Path) -> None:
    with replacing(out, SERVICE_WORKER) as site:
        write_page(site, {"MODULE_PRELOADS": _module_preloads(runtime())})
        _write_service_worker(site)
        (site / MARKER).touch()


def write_page(site: Path, values: Mapping[str, str] = {}) -> dict[str, str]:
    """All that the site and the extension share. Returns the names of the assets' folders."""
    folders = {
        "RUNTIME": shutil.copytree(runtime(), site / runtime().name).name,
        "APP": _name_for_content(_write_app(site / "app")),
        "DATA": _name_for_content(shutil.copytree(STATIC / "data", site / "data")),
    }
    fill_in([*files_under(STATIC / "root"), PROJECT / "index.html"], site, {**folders, **values})
    shutil.copyfile(PROJECT / "LICENSE", site / "LICENSE.txt")
    (site / "NOTICES.txt").write_text(notices(), "utf-8")
    return folders


def fill_in(templates: Iterable[Path], folder: Path, values: Mapping[str, str]) -> None:
    for file in templates:
        text = Template(file.read_text("utf-8")).safe_substitute(values)
        (folder / file.name).write_text(text, "utf-8")


@contextmanager
def replacing(out: Path, sign: str) -> Iterator[Path]:
    """A folder to build in, which then takes the place of `out`.

    That empties `out`, so it must hold nothing but an earlier build, which has the file `sign`.
    """
    names = {entry.name for entry in out.iterdir()} if out.exists() else set()
    refusal = FileExistsError(f"{out} holds files that Shoal did not build. Name an empty folder.")
    if names and sign not in names:
        raise refusal
    with TemporaryDirectory() as scratch:
        yield (new := Path(scratch))
        if not all(name.startswith(ALSO_OURS) or (new / name).exists() for name in names):
            raise refusal
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(new, out, dirs_exist_ok=True)
        out.chmod(0o755)  # a temporary folder is private


def _module_preloads(folder: Path) -> str:
    """The runtime's scripts import each other, which would take a round trip for each."""
    links = (
        f'<link rel="modulepreload" href="{folder.name}/{file.name}">'
        for file in files_under(folder)
        if file.suffix in (".js", ".mjs")
    )
    return "\n  ".join(links)


def _write_app(folder: Path) -> Path:
    shutil.copytree(STATIC / "app", folder)
    for name in ENTRY_POINTS:
        shutil.copyfile(PACKAGE / name, folder / name)
    styles = (file.read_text("utf-8") for file in files_under(STATIC / "styles"))
    (folder / "style.css").write_text("\n".join(styles), "utf-8")
    sample = [file.name for file in files_under(STATIC / "data" / "sample")]
    (folder / "sample.json").write_text(json.dumps(sample))
    with ZipFile(folder / "shoal.zip", "w") as archive:
        for file in files_under(PACKAGE):
            if file.relative_to(PACKAGE).parts[0] not in HOST_ONLY:
                archive.writestr(file.relative_to(PACKAGE.parent).as_posix(), file.read_bytes())
    precompile(folder)
    return folder


def _name_for_content(folder: Path) -> str:
    return folder.rename(f"{folder}-{fingerprint(files_under(folder))}").name


def _write_service_worker(site: Path) -> None:
    files = files_under(site)
    names = " ".join(file.relative_to(site).as_posix() for file in files)
    values = {"BUILD_VERSION": fingerprint(files), "BUILD_FILES": names}
    fill_in([STATIC / SERVICE_WORKER], site, values)
