"""The parts of the page that every feature is handed."""

from collections.abc import Callable
from functools import partial

from shoal.browser.ffi import Js
from shoal.browser.worker_client import WorkerClient
from shoal.editor.history import History
from shoal.editor.selection import Selection
from shoal.editor.store import Store
from shoal.model.library import Changes
from shoal.model.proposals import Why
from shoal.ui.board.canvas import BoardCanvas
from shoal.ui.board.card_painter import CardPainter
from shoal.ui.board.pictures import Pictures
from shoal.ui.cards.active_board import ActiveBoard
from shoal.ui.cards.writing import Writing
from shoal.ui.groups.moving import Mover
from shoal.ui.library.reader import Reader
from shoal.ui.map.navigator import Navigator
from shoal.ui.map.scene import MapScene
from shoal.ui.review.opener import ReviewOpener
from shoal.ui.shell.edits import Edits
from shoal.ui.shell.exports import Exports
from shoal.ui.shell.frames import Frames
from shoal.ui.shell.jobs import Jobs
from shoal.ui.shell.keys import Keys
from shoal.ui.shell.panels import Details, Sidebar
from shoal.ui.shell.theme import Theme
from shoal.ui.shell.views import Views
from shoal.ui.storage.saver import Saver
from shoal.ui.storage.stored_library import StoredLibrary
from shoal.ui.storage.workspace import WorkspaceFiles


class App:
    def __init__(self) -> None:
        self.store = Store()
        self.library = self.store.library
        self.history = History(self.store)
        self.selection = Selection()  # of items, or of a group
        self.worker = WorkerClient(self.library)
        self.jobs = Jobs(self.worker)
        self.edits = edits = Edits(self.store, self.history, self.jobs, self.worker)
        self.frames = Frames()
        self.theme = Theme()
        self.keys = Keys()
        self.views = Views(self.jobs)
        self.review = ReviewOpener(self.views)
        self.mover = Mover(edits, partial(self.review.open, Why.SIMILAR))
        # Each may add to the notice that follows an import.
        self.report_parts: list[Callable[[Changes], Js | None]] = []
        self.exports = Exports(self.jobs)
        self.sidebar = Sidebar()
        self.details = Details(self.frames)
        self.jobs.before_ready.append(self.frames.flush)
        self.saver = Saver(self.store, self.jobs, self.exports)
        edits.postponed.listen(self.saver.expect)
        self.stored = StoredLibrary(edits, self.saver)
        self.workspaces = WorkspaceFiles(edits, self.stored, self.saver.ledger)
        self.exports.before_export.append(self.stored.catch_up)
        self.reader = Reader(self.library, self.stored.blobs)
        pictures = Pictures(self.library, self.stored.blobs)
        self.painter = CardPainter(self.theme, pictures)
        self.map = MapScene(self.store, self.selection, self.theme, self.painter)
        self.board = BoardCanvas(self.map, self.frames, self.theme)
        self.navigator = Navigator(self.map, self.board, self.views, self.details)
        self.active_board = ActiveBoard(edits, self.board)
        self.writing = Writing(self.active_board)
        pictures.loaded.listen(lambda _: self.board.repaint())
        self.store.changed.listen(lambda diff: self.worker.mirror(diff.after))
