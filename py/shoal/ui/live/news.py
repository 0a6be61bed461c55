"""What changed in the browser, with the folder that Shoal proposes for each loose link."""

from collections.abc import Callable

from shoal.browser.dom import button, el
from shoal.browser.ffi import Js
from shoal.editor.store import Diff, Store
from shoal.language.wording import as_path, shorten
from shoal.protocol.jobs.imports import Report
from shoal.ui.shell.notices import dismiss, notify

MOST_LISTED = 5
TITLE_LENGTH = 60
NEWS = "browser"


def tell_news(
    store: Store,
    step: Diff,
    report: Report,
    preview: Callable[[], object],
    offer_titles: Callable[[Diff], Js | None],
) -> None:
    library, tree = store.library, store.tree
    homes = (library.filings.get(key) for key, old in step.before.items.items() if old is None)
    filed = [home for home in homes if home and home.group and not home.by_person]
    filed.sort(key=lambda home: home.doubtful)
    lines = [
        el(
            "li",
            f"“{shorten(library.items[home.item].label, TITLE_LENGTH)}” ",
            "may fit " if home.doubtful else "fits ",
            el("b", as_path(map(tree.name, tree.paths[home.group]))),
        )
        for home in filed[:MOST_LISTED]
    ]
    if rest := filed[MOST_LISTED:]:
        lines.append(el("li", f"And {len(rest):,} more"))

    def go_on() -> None:
        dismiss(NEWS)
        preview()

    offers = [el("ul", *lines), el("div", button("Apply…", go_on), class_="row")] if lines else []
    offers += filter(None, [offer_titles(step)])
    notify(" ".join(report.remarks), *offers, stays=bool(offers), name=NEWS)
