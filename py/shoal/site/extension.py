"""Writes the extension: the same page and the same Python, with a loader in place of PyScript."""

import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from shoal.language.wording import REMOVED_NAME
from shoal.site.assemble import fill_in, replacing, write_page
from shoal.site.paths import STATIC, files_under
from shoal.site.runtime import PYSCRIPT_FILES

BROWSERS = "chromium", "firefox"
SOURCES = STATIC / "extension"
LOADER = "loader.mjs"
VERSION = "0.1.0"
ONLY_ON_THE_SITE = re.compile(r" *<!-- Not in the extension: -->.*?<!-- End -->\n", re.DOTALL)
POLICY = re.compile(r' *<!-- PyScript starts.*\n.*"Content-Security-Policy" content="(.*)">\n')


def build_extension(out: Path, browser: str) -> None:
    """Into a folder, or into a zip file if `out` is named so."""
    if out.suffix != ".zip":
        with replacing(out, LOADER) as folder:
            _write(folder, browser)
        return
    with TemporaryDirectory() as scratch:
        _write(folder := Path(scratch), browser)
        out.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(out, "w") as archive:
            for file in files_under(folder):
                # A bare ZipInfo has a fixed date, so the same sources give the same file.
                member = ZipInfo(file.relative_to(folder).as_posix())
                member.external_attr = 0o644 << 16
                archive.writestr(member, file.read_bytes(), ZIP_DEFLATED)


def _write(folder: Path, browser: str) -> None:
    folders = write_page(folder)
    scripts = [SOURCES / LOADER, SOURCES / "background.js"]
    fill_in(scripts, folder, folders | {"REMOVED": REMOVED_NAME})
    shutil.copytree(SOURCES / "icons", folder / "icons")
    for pattern in ("*.webmanifest", *(f"{folders['RUNTIME']}/{name}" for name in PYSCRIPT_FILES)):
        for file in folder.glob(pattern):
            file.unlink()
    page = ONLY_ON_THE_SITE.sub("", (folder / "index.html").read_text("utf-8"))
    head, policy, rest = POLICY.split(page)
    rest = rest.replace("</head>", f'  <script type="module" src="{LOADER}"></script>\n</head>')
    (folder / "index.html").write_text(head + rest, "utf-8")
    (folder / "manifest.json").write_text(json.dumps(_manifest(browser, policy), indent=2))


def _manifest(browser: str, site_policy: str) -> dict[str, object]:
    """docs/extension.md says what each permission is for."""
    icons = {file.stem: f"icons/{file.name}" for file in files_under(SOURCES / "icons")}
    policy = site_policy.replace("'unsafe-eval'", "'wasm-unsafe-eval'")
    policy = policy.replace("worker-src 'self' blob:", "worker-src 'self'")
    permissions = ["bookmarks", "unlimitedStorage", "activeTab", "scripting", "storage"]
    # webRequest shows nothing without access to sites. Granted later, it misses a running worker.
    permissions += ["contextMenus", "webRequest"]
    saving = {"description": "Save this page", "suggested_key": {"default": "Alt+Shift+D"}}
    shared = {
        "manifest_version": 3,
        "name": "Shoal",
        "version": VERSION,
        "description": "Maps your bookmarks by topic, and tidies them in place.",
        "icons": icons,
        "action": {"default_title": "Open Shoal", "default_icon": icons},
        "commands": {"save-page": saving},
        "content_security_policy": {"extension_pages": policy},
        "optional_host_permissions": ["http://*/*", "https://*/*"],
    }
    if browser == "firefox":
        gecko = {
            "id": "{5a0e8c1e-6b0d-4c39-9f57-2d1b7a3e94c6}",
            "strict_min_version": "140.0",
            "data_collection_permissions": {"required": ["none"]},
        }
        return shared | {
            "permissions": permissions,
            "background": {"scripts": ["background.js"]},
            "browser_specific_settings": {"gecko": gecko},
        }
    return shared | {
        "permissions": [*permissions, "favicon"],
        "background": {"service_worker": "background.js"},
        "minimum_chrome_version": "120",
    }
