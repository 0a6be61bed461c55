"""What to do about sites that do not let a page on another site read them."""

from shoal.browser.dom import Child, button, el
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.model.settings import PROXY
from shoal.ui.library.extension_offer import extension_offer
from shoal.ui.shell.dialogs import labelled, open_form
from shoal.ui.shell.exports import FORMATS, Exports


def explain(edits: Edits, exports: Exports) -> None:
    proxy_form(
        edits,
        "Sites that refuse to be read",
        el("p", "Most sites do not let a page on another site read them. There are other ways."),
        extension_offer("It reads any site."),
        way("Fetch feeds on your own machine", *command_for(exports, "feeds", "opml")),
        way(
            "Publish feeds beside your copy of Shoal",
            el("p", "Commit public-feeds.opml to your fork. Anyone can then see that list."),
        ),
        way(
            "Go through FreshRSS",
            el("p", "Share a user query as RSS and subscribe to its address here."),
        ),
        way("For a single page", el("p", "Use the bookmarklet, or save the page and drop it.")),
    )


def proxy_form(edits: Edits, title: str, *other_ways: Js) -> None:
    proxy = el(
        "input",
        value=PROXY.get(edits.library),
        pattern=r"\s*https?://\S+\s*",
        placeholder="https://proxy.example.org/?url={url}",
        title="An address that starts with https://",
    )

    def save() -> None:
        changes = PROXY.change(proxy.value.strip())
        edits.edit("Set the proxy", lambda _: changes)

    field = labelled("It is tried when a site refuses, and sees those addresses.", proxy)
    open_form(title, "Save", save, *other_ways, way("Name a proxy of your own", field))


def command_for(exports: Exports, command: str, export: str) -> list[Js]:
    """The command, beside the button that saves the file which it names."""
    return [
        el("p", "Export this file to Shoal's folder, run this there, and drop its result here."),
        el("code", f"python3 build.py {command} {FORMATS[export].file_name}"),
        el("div", button("Export the file", lambda: exports.start(export))),
    ]


def way(title: str, *content: Child) -> Js:
    return el("section", el("h3", title), *content, class_="way")
