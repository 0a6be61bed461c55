"""A newcomer's wait on an ordinary line, and the memory that a small library then takes."""

import gzip
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from threading import Lock, Thread
from time import sleep

from shoal.bench.frame import Bench
from shoal.bench.inputs import Inventor, bookmark_file
from shoal.site.paths import files_under

MEGABITS, LINKS = 20, 2000
CHUNK = 32_000  # bytes


class _SlowLine(ThreadingHTTPServer):
    """Serves the site gzipped and cacheable, as GitHub Pages does. All requests share one line."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _SlowAnswer)
        self.line = Lock()
        self.files = {
            f"/{file.relative_to(folder).as_posix()}": gzip.compress(file.read_bytes(), 6)
            for file in files_under(folder)
        }


class _SlowAnswer(BaseHTTPRequestHandler):
    server: _SlowLine

    def do_GET(self) -> None:
        path = self.path + "index.html" * self.path.endswith("/")
        if (content := self.server.files.get(path)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", guess_type(path)[0] or "application/octet-stream")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for start in range(0, len(content), CHUNK):
            chunk = content[start : start + CHUNK]
            with self.server.line:
                sleep(8 * len(chunk) / (MEGABITS * 1e6))
            self.wfile.write(chunk)

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def alone(bench: Bench) -> None:
    bookmarks, name = bookmark_file(Inventor().links(LINKS)), f"At {MEGABITS} Mbit/s"
    with _SlowLine(bench.site) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with bench.page(url=f"http://127.0.0.1:{server.server_port}/") as driver:
            bench.record(f"{name}: first visit", bench.first_visit)
            bench.record(f"{name}: then at once, {LINKS:,} links", driver.add(bookmarks))
            bench.record_memory(f"A library of {LINKS:,}, peak memory", None)
            driver.page.evaluate("() => navigator.serviceWorker.ready")
        server.shutdown()
