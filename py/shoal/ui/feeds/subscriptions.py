"""The list of subscriptions, each with its status."""

from collections import Counter
from collections.abc import Callable
from time import localtime, strftime, time

from shoal.browser.dom import button, el, fill
from shoal.browser.ffi import Js
from shoal.editor.commands.feeds import unsubscribe
from shoal.editor.edits import Edits
from shoal.language.wording import as_path, counted
from shoal.model.feeds import Feed, in_order
from shoal.tree.expiry import KEEP_DAYS, keep_for
from shoal.ui.feeds.fetching import Fetches
from shoal.ui.shell.dialogs import confirm, labelled, open_dialog
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.links import link_to

PERIODS = (0, 1, 3, 7, 14, 30, 90, 365)  # days


def manage(edits: Edits, fetches: Fetches, explain_blocked_sites: Callable[[], object]) -> None:
    rows = el("ul", class_="subscriptions", tabindex=-1)

    def render() -> None:
        counts = Counter(
            feed for item in edits.library.items.values() for feed in (item.feed, *item.also_in)
        )
        fill(rows, *(row(feed, counts[feed.id]) for feed in in_order(edits.library.feeds.values())))

    def refresh_one(feed: Feed) -> None:
        dialog.close()  # it would cover the progress bar and its Stop button
        fetches.refresh(feed)

    def leave(feed: Feed) -> None:
        edits.edit("Unsubscribe", lambda _: unsubscribe(feed, int(time())))
        render()
        rows.focus()  # the button that had the focus is gone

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
            button("Unsubscribe", lambda: leave(feed), aria_label=f"Unsubscribe {name}"),
        )

    render()
    tools = el(
        "div",
        _period(edits, render),
        button("Sites that refuse…", explain_blocked_sites),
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
    fetched += " by the feeds command" * feed.by_command
    return el("small", f"{counted(entries, 'entry', 'entries')}, {fetched}")


def _period(edits: Edits, on_changed: Callable[[], object]) -> Js:
    """Arrow keys pass through other periods, so choosing one does nothing until Apply."""

    async def apply() -> None:
        days, now = int(choice.value), int(time())
        if count := len(keep_for(edits.library, days, now).items):
            entries = counted(count, "entry", "entries")
            older = f"older than {counted(days, 'day')}"
            text = f"Entries {older} are removed now and from now on. They do not go to the trash."
            if not await confirm(f"Remove {entries}?", text, f"Remove {entries}", "danger"):
                choice.value = KEEP_DAYS.get(edits.library)
                show()
                return
        edits.edit("Expire entries", lambda library: keep_for(library, days, now))
        on_changed()
        show()

    def show() -> None:
        submit.disabled = int(choice.value) == KEEP_DAYS.get(edits.library)

    def start() -> None:
        submit.disabled = True
        choice.focus()
        spawn(apply)

    names = {days: f"For {counted(days, 'day')}" if days else "For good" for days in PERIODS}
    options = (el("option", name, value=days) for days, name in names.items())
    choice = el("select", *options, on_change=lambda _: show())
    choice.value = KEEP_DAYS.get(edits.library)
    submit = button("Apply", start, disabled=True)
    label = "Keep entries that are not starred, latched, refiled or edited"
    return el("div", labelled(label, choice), submit, class_="period")
