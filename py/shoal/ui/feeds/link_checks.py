"""The dialogs of Check links."""

from collections.abc import Collection

from shoal.browser.dom import button, el
from shoal.browser.launcher import IN_EXTENSION
from shoal.editor.edits import Edits
from shoal.language.wording import counted
from shoal.model.settings import PROXY
from shoal.protocol.jobs.web import CHECK_LINKS, CheckLinks, links_to_check
from shoal.tree.titles import untitled_links
from shoal.ui.feeds.blocked_sites import command_for, proxy_form, way
from shoal.ui.feeds.fetching import Fetches
from shoal.ui.library.extension_offer import extension_offer
from shoal.ui.shell.dialogs import labelled, open_form
from shoal.ui.shell.exports import Exports
from shoal.ui.shell.notices import notify

MOST_REFUSE = (
    "Most sites do not let this page read them; the extension and a command have no such limit."
)


def ask(edits: Edits, exports: Exports, fetches: Fetches, selected: Collection[str]) -> None:
    """For the selected items, or for the whole library."""
    items = edits.library.items
    chosen = (items[key].url for key in sorted(selected) if key in items)
    scopes = {
        "The selection": list(dict.fromkeys(filter(None, chosen))),
        "The library": links_to_check(items.values()),
    }
    offered = [(name, urls) for name, urls in scopes.items() if urls]
    if not offered:
        notify("There are no links to check.")
        return
    options = (el("option", f"{name}: {counted(len(urls), 'link')}") for name, urls in offered)
    scope, private = el("select", *options), el("input", type="checkbox")

    def other_ways() -> None:
        _explain(edits, exports)

    def start() -> None:
        asked = CheckLinks(tuple(offered[scope.selectedIndex][1]), private.checked)
        fetches.start("Check links", CHECK_LINKS, asked, other_ways)

    def show_other_ways() -> None:
        dialog.close()
        other_ways()

    through = ", or else through your proxy" if PROXY.get(edits.library) else ""
    about = (
        f"Each link's site is asked{through}. Missing titles are filled in, and dead links are "
        "proposed under Review."
    )
    choice = (
        "Ask local addresses too"
        if IN_EXTENSION
        else "Follow redirects, and ask local addresses too"
    )
    dialog = open_form(
        "Check links",
        "Check",
        start,
        labelled("Links", scope),
        el("label", private, choice, class_="row"),
        el("p", about if IN_EXTENSION else f"{about} {MOST_REFUSE}", class_="faint"),
        None if IN_EXTENSION else el("div", button("Other ways…", show_other_ways)),
    )


def fill_in_titles(edits: Edits, fetches: Fetches) -> None:
    if urls := tuple(item.url for item in untitled_links(edits.library) if item.url):
        fetches.start("Fill in missing titles", CHECK_LINKS, CheckLinks(urls))
    else:
        notify("No link lacks a title.")


def _explain(edits: Edits, exports: Exports) -> None:
    proxy_form(
        edits,
        "Links that this page cannot reach",
        el("p", "A browser hides most sites' answers from this page, and where redirects lead."),
        extension_offer("It checks every link, and finds those that have moved."),
        way("Check them on your own machine", *command_for(exports, "links", "workspace")),
    )
