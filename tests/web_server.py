"""A site on loopback whose answers a test sets."""

from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    content: str | bytes = ""
    status: int = 200
    cors: bool = True
    headers: dict = field(default_factory=dict)
    hangs: bool = False  # until the server closes


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        self.query = dict(parse_qsl(address.query))
        self.server.requests.append(self)
        found = self.server.routes.get(address.path, Reply(status=404))
        found = found(self) if callable(found) else found
        reply = found if isinstance(found, Reply) else Reply(found)
        if reply.hangs:
            self.server.is_hanging.set()
            self.server.is_closing.wait()
        content = reply.content.encode() if isinstance(reply.content, str) else reply.content
        origin = {"Access-Control-Allow-Origin": "*"} if reply.cors else {}
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(content), **origin, **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(content)

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def web_server():
    """`routes` maps a path to content, a Reply, or a function from the request to either."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.routes, server.requests = {}, []
        server.is_hanging, server.is_closing = Event(), Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.is_closing.set()
            server.shutdown()
