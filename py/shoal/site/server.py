"""Serves a built site on loopback, as a static host would: with no special headers."""

import errno
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

# Browsers keep a library per port, so the port must not vary between runs.
DEFAULT_PORT = 8417


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64  # the page and its worker ask for their files all at once

    def __init__(self, folder: Path, port: int = 0, prefix: str = "/") -> None:
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
        self.prefix = prefix
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"


class _Handler(SimpleHTTPRequestHandler):
    server: SiteServer
    # Some systems' type tables lack these, and browsers insist on them.
    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab that closes or reloads drops its requests
            super().handle()

    def translate_path(self, path: str) -> str:
        prefix = self.server.prefix
        return super().translate_path(path[len(prefix) - 1 :]) if path.startswith(prefix) else ""

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(folder: Path, port: int) -> None:
    try:
        server = SiteServer(folder, port)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise OSError(
            f"port {port} is in use. Stop what is using it, or pass --port; "
            "the browser keeps a separate library for each port."
        ) from error
    with server:
        print(f"Shoal is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()
