"""Puts the page together."""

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
from shoal.ui.shell import feature as shell
from shoal.ui.storage import feature as storage

FEATURES = [
    *(shell, map_view, board, cards, imports, sample, exports),
    *(correcting, review, storage, web, search, collage),
]


def start() -> None:
    app = App()
    for feature in FEATURES:
        feature.install(app)
