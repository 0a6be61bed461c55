"""The bookmarklet, and what it sends. That comes in the fragment, which no server sees."""

from urllib.parse import quote, unquote

import js
from msgspec import DecodeError, json

from shoal.browser import site
from shoal.browser.dom import el
from shoal.editor.store import Store
from shoal.language.wording import shorten
from shoal.protocol.jobs.web import READ_CLIP, Clip
from shoal.ui.feeds.fetching import Fetches
from shoal.ui.shell.dialogs import open_dialog, open_form
from shoal.ui.shell.notices import notify

PREFIX = "#add="
PREVIEW_LENGTH = 400
SCRIPT = """{
const {selected, ...page} = PAGE;
const clip = selected ? {...page, text: selected, is_selection: true} : page;
void open(TARGET + encodeURIComponent(JSON.stringify(clip)), "_blank", "noopener");
}"""


async def explain() -> None:
    page = (await (await js.fetch(f"{site.APP}page-text.js")).text()).partition("*/")[2]
    script = " ".join(SCRIPT.replace("PAGE", page).split())
    script = script.replace("TARGET", json.encode(site.ADDRESS + PREFIX).decode())
    link = el(
        "a",
        "Add to Shoal",
        href=f"javascript:{quote(script)}",
        class_="bookmarklet",
        on_click=lambda event: event.preventDefault(),
    )
    open_dialog(
        "The bookmarklet",
        el("p", "Drag this to your bookmarks bar:"),
        el("p", link),
        el("p", "Click it on any page to send the page or your selection. Shoal asks first."),
    )


def receive(store: Store, fetches: Fetches) -> None:
    """Any site can open this address, so nothing is added without the person's click."""
    if store.read_only:
        notify("A page is waiting to be added, once this tab may edit the library.", stays=True)
        return
    sent = js.location.hash.removeprefix(PREFIX)
    js.history.replaceState(None, "", site.ADDRESS)
    try:
        clip = json.decode(unquote(sent), type=Clip)
    except DecodeError:
        notify("What the bookmarklet sent is damaged, so nothing was added.", is_error=True)
        return
    open_form(
        "Add this selection?" if clip.is_selection else "Add this page?",
        "Add",
        lambda: fetches.add("Add a page", READ_CLIP, clip),
        el("h3", clip.title[:PREVIEW_LENGTH] or "No title", dir="auto"),
        el("p", clip.url, class_="address"),
        el("p", shorten(clip.text, PREVIEW_LENGTH), dir="auto"),
    )
