"""The page's frame, as a feature sees it."""

from shoal.editor.jobs import Jobs
from shoal.ui.shell.exports import Exports
from shoal.ui.shell.frames import Frames
from shoal.ui.shell.keys import Keys
from shoal.ui.shell.panels import Details, Sidebar
from shoal.ui.shell.theme import Theme
from shoal.ui.shell.views import Views


class Shell:
    """The places that a feature plugs into. It holds nothing of the library or of any feature."""

    def __init__(self, jobs: Jobs) -> None:
        self.frames = Frames()
        self.theme = Theme()
        self.keys = Keys()
        self.views = Views(jobs)
        self.exports = Exports(jobs)
        self.sidebar = Sidebar()
        self.details = Details(self.frames)
        jobs.before_ready.append(self.frames.flush)
