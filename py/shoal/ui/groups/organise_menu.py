"""How the library is organised: the number of groups, and words banned from names."""

from collections.abc import Callable
from functools import partial

from shoal.browser.dom import button, el, on
from shoal.browser.ffi import Js
from shoal.editor.commands.grouping import ban_words, set_detail
from shoal.editor.edits import Command, Edits
from shoal.editor.selection import Selection
from shoal.model.settings import BANNED_WORDS, GROUP_DETAIL
from shoal.ui.shell.dialogs import labelled, open_form

DETAIL_STEPS = 3  # each way from the number of groups that Shoal finds


class OrganiseControls:
    def __init__(
        self,
        edits: Edits,
        selection: Selection,
        fit_map: Callable[[], object],
        sort: Callable[[], object],
    ) -> None:
        self._edits, self._selection, self._fit_map = edits, selection, fit_map
        self._sort = sort

    def section(self) -> Js | None:
        """For the details panel, while nothing is selected."""
        if self._selection.keys or self._selection.group is not None:
            return None
        detail = el("input", type="range", min=-DETAIL_STEPS, max=DETAIL_STEPS)
        detail.value = GROUP_DETAIL.get(self._edits.library)
        on(detail, "change", lambda _: self._redo(partial(set_detail, detail=int(detail.value))))
        sort = button("Sort by topic…", self._sort)
        return el(
            "section", labelled("Fewer or more groups", detail), el("div", sort, class_="row")
        )

    def _redo(self, command: Command) -> None:
        self._edits.reorganise("Fewer or more groups", command)
        self._edits.jobs.run("", self._fit_map)


def edit_banned_words(edits: Edits) -> None:
    box = el("input", type="text", value=", ".join(BANNED_WORDS.get(edits.library)))

    def save() -> None:
        words = box.value.replace(",", " ").split()
        edits.reorganise("Ban words", partial(ban_words, words=words))

    about = el("p", "Groups that Shoal named with one of these words get another name.")
    open_form("Ban words from names", "Save", save, about, labelled("Words, with commas", box))
