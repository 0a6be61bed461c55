"""Offering the extension, wherever the page explains a manual step."""

from shoal.browser import site
from shoal.browser.dom import el, fill, on
from shoal.browser.ffi import Js
from shoal.browser.launcher import IN_EXTENSION
from shoal.ui.shell.failures import spawn

ZIP = "shoal-extension-{}.zip"  # as .github/workflows/pages.yml writes them
INSTALLING = {
    "chromium": (
        "Chrome, Edge, Brave",
        "unzip it, turn on Developer mode at chrome://extensions, and choose Load unpacked.",
    ),
    "firefox": (
        "Firefox",
        "choose Load Temporary Add-on at about:debugging › This Firefox. It stays until Firefox "
        "closes.",
    ),
}


def extension_offer(gain: str) -> Js:
    """With the zips if this site has them, and otherwise with the command that makes them."""
    if IN_EXTENSION:
        return el("p", "Shoal was not given access to sites. It asks again when you next fetch.")
    ways = el("ul")

    async def list_ways() -> None:
        lines = []
        for browser, (name, steps) in INSTALLING.items():
            file = ZIP.format(browser)
            kind = await site.published_type(site.ADDRESS + file)
            if kind and "html" not in kind:
                source = el("a", "download the zip", href=site.ADDRESS + file, download=file)
            else:
                command = f"python3 build.py extension --browser {browser} --out {file}"
                source = el("span", "in Shoal's folder run ", el("code", command))
            lines.append(el("li", el("b", name), ": ", source, f", then {steps}"))
        fill(ways, *lines)

    moving = el("p", "To take your work along, export the workspace and drop it there.")
    summary = el("summary", el("b", "Shoal is also an extension."), f" {gain}")
    offer = el("details", summary, ways, moving, class_="extension-offer")
    on(offer, "toggle", lambda _: spawn(list_ways), once=True)
    return offer
