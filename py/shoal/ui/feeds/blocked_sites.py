"""What to do about sites that do not let a page on another site read them."""

from shoal.browser.dom import Child, button, el
from shoal.browser.ffi import Js
from shoal.model.privacy import PROXY
from shoal.ui.app import App
from shoal.ui.shell.dialogs import labelled, open_form


def explain(app: App) -> None:
    proxy = el(
        "input",
        value=PROXY.get(app.library),
        pattern=r"\s*https?://\S+\s*",
        placeholder="https://proxy.example.org/?url={url}",
        title="An address that starts with https://",
    )

    def save() -> None:
        changes = PROXY.change(proxy.value.strip())
        app.edit("Set the proxy", lambda _: changes)

    open_form(
        "Sites that refuse to be read",
        "Save",
        save,
        el("p", "Most sites do not let a page on another site read them. There are other ways."),
        _way(
            "Fetch feeds on your own machine",
            el(
                "p",
                "Export your subscriptions, run this in Shoal's folder, and drop its file here.",
            ),
            el("code", "python3 build.py feeds subscriptions.opml"),
            el("div", button("Export subscriptions", lambda: app.exports.start("opml"))),
        ),
        _way(
            "Publish feeds beside your copy of Shoal",
            el("p", "Commit public-feeds.opml to your fork. Anyone can then see that list."),
        ),
        _way(
            "Go through FreshRSS",
            el("p", "Share a user query as RSS and subscribe to its address here."),
        ),
        _way("For a single page", el("p", "Use the bookmarklet, or save the page and drop it.")),
        _way(
            "Name a proxy of your own",
            labelled("It is tried when a site refuses, and sees those addresses.", proxy),
        ),
    )


def _way(title: str, *content: Child) -> Js:
    return el("section", el("h3", title), *content, class_="way")
