"""Ties the Map to the canvas, the selection and the views."""

from shoal.browser.dom import find, on
from shoal.editor.commands.grouping import lift_all
from shoal.editor.store import Diff
from shoal.model.geometry import bounds, overlap
from shoal.model.groups import UNSORTED
from shoal.model.wording import safe_link
from shoal.ui.app import App
from shoal.ui.map.cards import TEXT_ZOOM
from shoal.ui.map.controls import add_lens_picker, add_whereabouts
from shoal.ui.shell.links import open_link


def install(app: App) -> None:
    board = app.board
    app.views.add("map", board.view, lambda: board.show(app.map))
    app.exports.add("png", board.png)
    board.keep_fitted(app.map)
    app.map.changed.listen(lambda _: board.repaint() if board.scene is app.map else None)
    app.map.marked.listen(lambda _: board.refresh())
    app.map.opened.listen(lambda _: open_selected(app))
    app.selection.changed.listen(lambda _: board.refresh())
    app.store.changed.listen(lambda diff: _drop_dead_selection(app, diff))
    app.stored.opened.listen(lambda _: board.keep_fitted(app.map))
    add_lens_picker(board.view, app.store, app.map)
    add_whereabouts(board.view, app.store, app.map, lambda group: show_group(app, group))
    on(find("[data-action=recluster]"), "click", lambda _: _recluster(app))


def show_group(app: App, group: str) -> None:
    app.selection.select(group=group)
    reveal_selected(app)


def reveal_selected(app: App) -> None:
    """Bring the selected group or cards into view, if the Map is showing."""
    if app.views.current != "map":
        return
    selection, cards, camera = app.selection, app.library.cards, app.map.camera
    keys = selection.keys if selection.group is None else app.store.tree.members(selection.group)
    box = bounds(cards[key] for key in keys if key in cards)
    if box and not (selection.only and camera.zoom >= TEXT_ZOOM and overlap(box, camera.view)):
        app.board.fly_to(box.grown(120))


def open_selected(app: App) -> None:
    if app.selection.only is None:
        reveal_selected(app)
    elif link := safe_link(app.library.items[app.selection.only].url):
        open_link(link)
    else:
        app.details.set_open(True)


def _recluster(app: App) -> None:
    if app.views.current != "collage":
        done = app.reorganise("Re-cluster", lift_all)
        done.add_done_callback(lambda _: app.board.keep_fitted(app.map))


def _drop_dead_selection(app: App, diff: Diff) -> None:
    if diff.after.items or diff.after.groups:
        selection = app.selection
        lives = selection.group == UNSORTED or selection.group in app.library.groups
        keys = [key for key in selection.keys if key in app.library.items]
        selection.select(keys, selection.group if lives else None)
