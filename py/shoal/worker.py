"""The worker's entry point."""

import sys

sys.path.insert(0, "/shoal.zip")

from shoal.browser.worker_host import WorkerHost
from shoal.engine.dispatch import answer
from shoal.engine.session import Session

host = WorkerHost()
session = Session(host)
call = host.serve(lambda request: answer(session, request))

__export__ = ["call"]
