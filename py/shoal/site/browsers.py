"""Finds or installs the browsers that the tests and the benchmark drive."""

import os
import shutil
import subprocess
import sys

CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"]
FIREFOX_NAMES = ["firefox-esr", "firefox"]
DESKTOP_TOOLS = {"Xvfb": "xvfb", "xdotool": "xdotool"}  # each with its package
# No name resolves, so an address inside a test file is never contacted.
CHROMIUM_ARGUMENTS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]


def find(names: list[str]) -> str | None:
    """For Chromium, Playwright takes None to mean its own download."""
    return next(filter(None, map(shutil.which, names)), None)


def install_chromium() -> None:
    if not find(CHROMIUM_NAMES) and not _install_from_apt("chromium"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


def install_firefox() -> None:
    """Without apt there is no common way to get it, and its tests are skipped."""
    if not find(FIREFOX_NAMES):
        _install_from_apt("firefox-esr")


def install_desktop() -> None:
    """Chromium imports bookmarks only through a file dialog, which needs a screen and keys."""
    for program, package in DESKTOP_TOOLS.items():
        if not shutil.which(program):
            _install_from_apt(package)


def _install_from_apt(package: str) -> bool:
    if not shutil.which("apt-get"):
        return False
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    if not shutil.which(apt[0]):
        return False
    print(f"Installing {package}", flush=True)
    subprocess.call([*apt, "update", "-qq"])
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.call([*apt, "install", "-y", "-qq", package], env=environment) == 0
