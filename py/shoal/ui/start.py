"""Puts the page together."""

from shoal.protocol.jobs.groups import WARM_UP
from shoal.ui.app import App
from shoal.ui.board import feature as board
from shoal.ui.cards import feature as cards
from shoal.ui.collage import feature as collage
from shoal.ui.feeds import feature as web
from shoal.ui.groups import feature as correcting
from shoal.ui.library import exports, imports, sample
from shoal.ui.map import feature as map_view
from shoal.ui.review import feature as review
from shoal.ui.search import feature as search
from shoal.ui.shell.dialogs import guard_open_forms
from shoal.ui.shell.jobs import spawn
from shoal.ui.shell.menus import install_menus
from shoal.ui.storage import feature as storage
from shoal.ui.storage.updates import Updates

# A later feature's shortcuts and exports come before an earlier one's, where both apply.
FEATURES = [
    *(map_view, board, cards, imports, sample, exports),
    *(correcting, review, storage, web, search, collage),
]


def start() -> None:
    app = App()
    install_menus()
    guard_open_forms()
    for feature in FEATURES:
        feature.install(app)
    app.stored.opened.listen(lambda _: app.edits.mend())
    app.jobs.run("", lambda: _open(app))


async def _open(app: App) -> None:
    await app.stored.open()
    spawn(lambda: _warm_up(app))


async def _warm_up(app: App) -> None:
    try:
        await app.worker.call(WARM_UP, True)
    finally:  # last, since filling the offline cache would hold back the worker's downloads
        await Updates(app.jobs, app.saver, app.stored).register()
