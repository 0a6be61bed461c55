"""Offering to ask their sites for the titles that links lack."""

from collections.abc import Callable

from shoal.browser.dom import button, el
from shoal.browser.ffi import Js
from shoal.editor.store import Diff
from shoal.language.wording import counted
from shoal.model.library import Library
from shoal.tree.titles import untitled_links

MANY = 10
LABEL = "Fill in missing titles"


def offer(library: Library, fill_in: Callable[[], object], step: Diff) -> Js | None:
    """For the notice of an import that brought many such links."""
    untitled = untitled_links(library)
    if sum(step.before.items.get(item.id, item) is None for item in untitled) < MANY:
        return None
    text = f"{counted(len(untitled), 'link')} have no title to go by. Shoal can ask their sites."
    return el("div", el("p", text), el("div", button(LABEL, fill_in), class_="row"))
