"""Puts the page together: makes the parts that features share, and hands each what it needs."""

from functools import partial

from shoal.browser.launcher import IN_EXTENSION
from shoal.browser.worker_client import WorkerClient
from shoal.editor.edits import Edits
from shoal.editor.history import History
from shoal.editor.jobs import Jobs
from shoal.editor.selection import library_selection
from shoal.editor.store import Store
from shoal.editor.worker import Worker
from shoal.model.proposals import Why
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.board.feature import install_board
from shoal.ui.board.pictures import Pictures
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.feature import install_cards
from shoal.ui.cards.writing import Writing
from shoal.ui.collage.feature import install_collage
from shoal.ui.feeds.feature import install_feeds
from shoal.ui.groups.feature import install_groups
from shoal.ui.groups.moving import Mover
from shoal.ui.library.feature import install_library
from shoal.ui.library.importer import Importer
from shoal.ui.library.reader import Reader
from shoal.ui.map.feature import install_map
from shoal.ui.map.navigator import Navigator
from shoal.ui.map.scene import MapScene
from shoal.ui.review.feature import install_review
from shoal.ui.review.opener import ReviewOpener
from shoal.ui.search.feature import install_search
from shoal.ui.shell.feature import install_shell
from shoal.ui.shell.progress import show_jobs
from shoal.ui.shell.shell import Shell
from shoal.ui.storage.feature import install_storage
from shoal.ui.storage.saver import Saver
from shoal.ui.storage.stored_library import StoredLibrary
from shoal.ui.storage.workspace import WorkspaceFiles


def start() -> None:
    store = Store()
    history = History(store)
    selection = library_selection(store)
    jobs = Jobs()
    show_jobs(jobs)
    client = WorkerClient(store.library, jobs.show_progress)
    edits = Edits(store, history, jobs, Worker(store, client))
    shell = Shell(jobs)
    review = ReviewOpener(shell.views)
    mover = Mover(edits, partial(review.open, Why.SIMILAR))
    saver = Saver(store, jobs, shell.exports)
    edits.postponed.listen(saver.expect)
    stored = StoredLibrary(edits, saver, client)
    workspaces = WorkspaceFiles(edits, stored, saver.ledger)
    shell.exports.before_export.append(stored.catch_up)
    importer = Importer(edits, stored, workspaces)
    reader = Reader(store.library, stored.blobs)
    pictures = Pictures(store.library, stored.blobs)
    painter = CardPainter(shell.theme, pictures)
    map_scene = MapScene(store, selection, shell.theme, painter)
    board = BoardCanvas(map_scene, shell.frames, shell.theme)
    navigator = Navigator(selection, map_scene, board, shell.views, shell.details)
    active_board = ActiveBoard(edits, board)
    writing = Writing(active_board)
    pictures.loaded.listen(lambda _: board.repaint())

    install_board(shell.keys, board)
    install_cards(edits, shell, stored, importer, painter, map_scene, active_board, writing)
    install_collage(edits, shell, selection, stored, painter, active_board, writing)
    fill_in_titles = install_feeds(
        edits, shell, selection, stored, importer, reader, map_scene, navigator
    )
    install_groups(edits, shell, selection, stored, board, map_scene, navigator, review, mover)
    install_library(edits, shell.exports, stored, importer)
    install_map(edits, shell, selection, stored, importer, board, map_scene, navigator)
    install_review(edits, shell, selection, importer, review, mover)
    install_search(edits, shell, selection, stored, reader, map_scene)
    install_shell(edits, shell.keys, shell.frames)
    install_storage(
        edits, selection, shell.details, shell.exports, saver, stored, workspaces, importer
    )
    if IN_EXTENSION:
        from shoal.ui.live.feature import install_live

        install_live(edits, stored, saver, importer, fill_in_titles)
