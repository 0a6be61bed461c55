"""The dialog that says how hits are clustered. Each change shows at once."""

from collections.abc import Callable

from msgspec.structs import replace

from shoal.browser.dom import el
from shoal.browser.ffi import Js
from shoal.model.settings import AS_PUBLISHED
from shoal.protocol.analysis import MOST_CLUSTERS, MOST_KEYWORDS
from shoal.ui.search.explorer import Explorer
from shoal.ui.shell.dialogs import open_dialog

PUBLISHED_NOTE = "“As published” is on in the More menu, so only keywords are used."


def open_settings(explorer: Explorer) -> None:
    now, is_published = explorer.clustering, AS_PUBLISHED.get(explorer.library)

    def change(**fields: object) -> None:
        explorer.cluster_by(replace(explorer.clustering, **fields))
        cuts[explorer.clustering.cut].checked = True

    cuts = {
        cut: el(
            "input",
            type="radio",
            name="cut",
            checked=cut == now.cut,
            on_change=lambda _, cut=cut: change(cut=cut),
        )
        for cut in ("automatic", "count", "similarity")
    }
    count = _slider(
        "Clusters", now.count, 1, MOST_CLUSTERS, 1, lambda n: change(cut="count", count=int(n))
    )
    similarity = _slider(
        "Similarity",
        now.least_similarity,
        -0.5,
        0.9,
        0.05,
        lambda x: change(cut="similarity", least_similarity=x),
    )
    only = el(
        "input",
        type="checkbox",
        checked=now.keywords_only or is_published,
        disabled=is_published,
        on_change=lambda event: change(keywords_only=event.target.checked),
    )
    keywords = _slider(
        "Keywords used", now.keywords, 2, MOST_KEYWORDS, 1, lambda k: change(keywords=int(k))
    )
    form = el(
        "div",
        el("label", cuts["automatic"], "As many clusters as there seem to be", class_="whole"),
        el("label", cuts["count"], "This many"),
        *count,
        el("label", cuts["similarity"], "Least similarity"),
        *similarity,
        el("hr", class_="whole"),
        el("label", only, "Keywords only, this many"),
        *keywords,
        el("p", PUBLISHED_NOTE, class_="faint whole") if is_published else None,
        class_="clustering",
    )
    open_dialog("Clustering", form, look="aside")


def _slider(
    name: str,
    value: float,
    least: float,
    most: float,
    step: float,
    change: Callable[[float], object],
) -> tuple[Js, Js]:
    shown = el("output", f"{value:g}")
    slider = el(
        "input",
        type="range",
        aria_label=name,
        min=least,
        max=most,
        step=step,
        value=value,
        on_input=lambda event: shown.replaceChildren(event.target.value),
        on_change=lambda event: change(float(event.target.value)),
    )
    return slider, shown
