"""The list of subscriptions, each with its status."""

from collections import Counter
from functools import partial
from time import localtime, strftime, time

from shoal.browser.dom import button, el, fill
from shoal.browser.ffi import Js
from shoal.model.expiry import KEEP_DAYS, expire
from shoal.model.feeds import Feed, in_order
from shoal.model.library import Changes, Library
from shoal.model.wording import as_path, counted
from shoal.ui.app import App
from shoal.ui.feeds import blocked_sites
from shoal.ui.feeds.fetching import refresh
from shoal.ui.shell.dialogs import labelled, open_dialog
from shoal.ui.shell.links import link_to

PERIODS = (0, 1, 3, 7, 14, 30, 90, 365)  # days


def manage(app: App) -> None:
    rows = el("ul", class_="subscriptions")

    def render() -> None:
        counts = Counter(item.feed for item in app.library.items.values())
        fill(rows, *(row(feed, counts[feed.id]) for feed in in_order(app.library.feeds.values())))

    def refresh_one(feed: Feed) -> None:
        dialog.close()  # it would cover the progress bar and its Stop button
        refresh(app, feed.id)

    def unsubscribe(feed: Feed) -> None:
        app.edit("Unsubscribe", lambda _: Changes(feeds={feed.id: None}))
        app.jobs.run("", render)

    def row(feed: Feed, entries: int) -> Js:
        name = as_path((*feed.folder, feed.label))
        return el(
            "li",
            el("div", link_to(feed.site or feed.url, name), _status(feed, entries), dir="auto"),
            button(
                "Refresh",
                lambda: refresh_one(feed),
                aria_label=f"Refresh {name}",
                disabled=not feed.url,
            ),
            button("Unsubscribe", lambda: unsubscribe(feed), aria_label=f"Unsubscribe {name}"),
        )

    render()
    tools = el(
        "div",
        labelled("Keep entries that are not starred, latched or edited", _period(app)),
        button("Sites that refuse…", lambda: blocked_sites.explain(app)),
        class_="subscription-tools",
    )
    dialog = open_dialog("Subscriptions", tools, rows, look="wide")


def _status(feed: Feed, entries: int) -> Js:
    when = strftime("%Y-%m-%d %H:%M", localtime(feed.checked))
    if feed.problem:
        return el("small", f"Failed {when}. {feed.problem}", class_="failed")
    fetched = (
        f"fetched {when}" if feed.checked else "not fetched yet" if feed.url else "from a file"
    )
    return el("small", f"{counted(entries, 'entry', 'entries')}, {fetched}")


def _period(app: App) -> Js:
    def keep(days: int, library: Library) -> Changes:
        """With the entries that it removes, so that one Undo brings them back."""
        draft = library.copy()
        draft.apply(changes := KEEP_DAYS.change(days))
        changes.update(expire(draft, int(time())))
        return changes

    chosen = KEEP_DAYS.get(app.library)
    choices = (
        el(
            "option",
            f"For {counted(days, 'day')}" if days else "For good",
            value=days,
            selected=days == chosen,
        )
        for days in PERIODS
    )
    return el(
        "select",
        *choices,
        on_change=lambda event: app.edit("Expire entries", partial(keep, int(event.target.value))),
    )
