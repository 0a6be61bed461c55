"""Writes the site. Static hosts cache files, so each asset's folder is named for its content."""

import json
import shutil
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


def build(out: Path) -> None:
    _check_replaceable(out)
    with TemporaryDirectory() as scratch:
        site = Path(scratch)
        folders = {
            "RUNTIME": shutil.copytree(runtime(), site / runtime().name).name,
            "APP": _name_for_content(_write_app(site / "app")),
            "DATA": _name_for_content(shutil.copytree(STATIC / "data", site / "data")),
        }
        folders["MODULE_PRELOADS"] = _module_preloads(runtime())
        for file in [*files_under(STATIC / "root"), PROJECT / "index.html"]:
            page = Template(file.read_text("utf-8")).safe_substitute(folders)
            (site / file.name).write_text(page, "utf-8")
        shutil.copyfile(PROJECT / "LICENSE", site / "LICENSE.txt")
        (site / "NOTICES.txt").write_text(notices(), "utf-8")
        _write_service_worker(site)
        (site / MARKER).touch()
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(site, out, dirs_exist_ok=True)
        out.chmod(0o755)  # a temporary folder is private


def _check_replaceable(out: Path) -> None:
    """Building empties the folder, so it must hold nothing but an earlier build."""
    if not out.exists():
        return
    roots = {file.name for file in files_under(STATIC / "root")}
    ours = roots | {
        "index.html",
        "LICENSE.txt",
        "NOTICES.txt",
        "public-feeds.json",
        MARKER,
        SERVICE_WORKER,
    }
    names = {entry.name for entry in out.iterdir()}
    foreign = [n for n in names - ours if not n.startswith(("runtime-", "app-", "data-", ".DS_"))]
    if names and (foreign or SERVICE_WORKER not in names):
        raise FileExistsError(f"{out} holds files that Shoal did not build. Name an empty folder.")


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
    script = Template((STATIC / SERVICE_WORKER).read_text("utf-8")).safe_substitute(
        BUILD_VERSION=fingerprint(files),
        BUILD_FILES=" ".join(file.relative_to(site).as_posix() for file in files),
    )
    (site / SERVICE_WORKER).write_text(script, "utf-8")
