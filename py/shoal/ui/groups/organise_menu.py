"""How the library is organised: the way, the number of groups, and words banned from names."""

from functools import partial

from shoal.browser.dom import el, on
from shoal.browser.ffi import Js
from shoal.editor.commands.grouping import ban_words, set_detail, switch_way
from shoal.model.settings import BANNED_WORDS, GROUP_DETAIL
from shoal.model.ways import WAY, Way, ways_to_tidy
from shoal.model.wording import as_path
from shoal.ui.app import App, Command
from shoal.ui.groups.picker import pick
from shoal.ui.shell.dialogs import labelled, open_form
from shoal.ui.shell.notices import notify

WAYS = {"folders": "Keep my folders", "topic": "By topic", "tidy": "Tidy one folder…"}
DETAIL_STEPS = 3  # each way from the number of groups that Shoal finds


def controls(app: App) -> Js | None:
    """For the details panel, while nothing is selected."""
    if app.selection.keys or app.selection.group is not None:
        return None
    way = WAY.get(app.library)
    names = {"current": f"Tidy “{way.folder[-1]}” only"} if way.kind == "tidy" else {}
    ways = el("select", *(el("option", name, value=key) for key, name in (names | WAYS).items()))
    ways.value = "current" if names else way.kind
    on(ways, "change", lambda _: _choose_way(app, ways.value))
    detail = el("input", type="range", min=-DETAIL_STEPS, max=DETAIL_STEPS)
    detail.value = GROUP_DETAIL.get(app.library)
    on(detail, "change", lambda _: _redo(app, partial(set_detail, detail=int(detail.value))))
    return el("section", labelled("Organise", ways), labelled("Fewer or more groups", detail))


def edit_banned_words(app: App) -> None:
    box = el("input", type="text", value=", ".join(BANNED_WORDS.get(app.library)))

    def save() -> None:
        words = box.value.replace(",", " ").split()
        app.reorganise("Ban words", partial(ban_words, words=words))

    about = el("p", "Groups that Shoal named with one of these words get another name.")
    open_form("Ban words from names", "Save", save, about, labelled("Words, with commas", box))


def _choose_way(app: App, kind: str) -> None:
    folders = ways_to_tidy(app.library.folders)
    app.details.refresh()  # back to the way in use, until the switch is made
    if kind == "topic":
        _redo(app, partial(switch_way, way=Way()))
    elif kind == "folders":
        _redo(app, partial(switch_way, way=Way("folders")))
    elif not folders:
        notify("Nothing in this library came in a folder of your own.")
    elif kind == "tidy":
        pick(
            "Tidy only this folder",
            "Tidy",
            {
                key: as_path(way.folder) + (f" ({way.twin + 1})" if way.twin else "")
                for key, way in folders.items()
            },
            lambda key: _redo(app, partial(switch_way, way=folders[key])),
        )


def _redo(app: App, command: Command) -> None:
    app.reorganise("Reorganise", command)
    app.jobs.run("", lambda: app.board.keep_fitted(app.map))
