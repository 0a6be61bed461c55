"""How the library is organised: the way, the number of groups, and words banned from names."""

from collections.abc import Callable
from functools import partial

from shoal.browser.dom import el, on
from shoal.browser.ffi import Js
from shoal.editor.commands.grouping import ban_words, set_detail, switch_way
from shoal.editor.edits import Command, Edits
from shoal.editor.selection import Selection
from shoal.model.settings import BANNED_WORDS, GROUP_DETAIL
from shoal.model.ways import WAY, Way, ways_to_tidy
from shoal.model.wording import as_path
from shoal.ui.groups.picker import pick
from shoal.ui.shell.dialogs import labelled, open_form
from shoal.ui.shell.notices import notify
from shoal.ui.shell.panels import Details

WAYS = {"folders": "Keep my folders", "topic": "By topic", "tidy": "Tidy one folder…"}
DETAIL_STEPS = 3  # each way from the number of groups that Shoal finds


class OrganiseControls:
    def __init__(
        self, edits: Edits, selection: Selection, details: Details, fit_map: Callable[[], object]
    ) -> None:
        self._edits, self._selection, self._details = edits, selection, details
        self._fit_map = fit_map

    def section(self) -> Js | None:
        """For the details panel, while nothing is selected."""
        if self._selection.keys or self._selection.group is not None:
            return None
        way = WAY.get(self._edits.library)
        names = {"current": f"Tidy “{way.folder[-1]}” only"} if way.kind == "tidy" else {}
        ways = el(
            "select", *(el("option", name, value=key) for key, name in (names | WAYS).items())
        )
        ways.value = "current" if names else way.kind
        on(ways, "change", lambda _: self._choose_way(ways.value))
        detail = el("input", type="range", min=-DETAIL_STEPS, max=DETAIL_STEPS)
        detail.value = GROUP_DETAIL.get(self._edits.library)
        on(detail, "change", lambda _: self._redo(partial(set_detail, detail=int(detail.value))))
        return el("section", labelled("Organise", ways), labelled("Fewer or more groups", detail))

    def _choose_way(self, kind: str) -> None:
        self._details.refresh()  # back to the way in use, until the switch is made
        if kind == "topic":
            self._redo(partial(switch_way, way=Way("topic")))
        elif kind == "folders":
            self._redo(partial(switch_way, way=Way("folders")))
        elif not (folders := ways_to_tidy(self._edits.library.folders)):
            notify("Nothing in this library came in a folder of your own.")
        elif kind == "tidy":
            pick(
                "Tidy only this folder",
                "Tidy",
                {
                    key: as_path(way.folder) + (f" ({way.twin + 1})" if way.twin else "")
                    for key, way in folders.items()
                },
                lambda key: self._redo(partial(switch_way, way=folders[key])),
            )

    def _redo(self, command: Command) -> None:
        self._edits.reorganise("Reorganise", command)
        self._edits.jobs.run("", self._fit_map)


def edit_banned_words(edits: Edits) -> None:
    box = el("input", type="text", value=", ".join(BANNED_WORDS.get(edits.library)))

    def save() -> None:
        words = box.value.replace(",", " ").split()
        edits.reorganise("Ban words", partial(ban_words, words=words))

    about = el("p", "Groups that Shoal named with one of these words get another name.")
    open_form("Ban words from names", "Save", save, about, labelled("Words, with commas", box))
