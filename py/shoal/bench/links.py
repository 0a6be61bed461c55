"""The `links` command, against slow sites on this machine."""

import subprocess
import sys
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter, sleep

from shoal.bench.frame import Bench
from shoal.bench.inputs import LabelledLink, bookmark_file

SITES, LINKS_A_SITE = 100, 5
LATENCY = 0.3  # seconds


class _SlowSite(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        sleep(LATENCY)
        self.send_response(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def alone(bench: Bench) -> None:
    with TemporaryDirectory() as scratch, ExitStack() as servers:
        links = []
        for number in range(SITES):
            host = f"127.0.1.{number + 1}"
            server = servers.enter_context(ThreadingHTTPServer((host, 0), _SlowSite))
            Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
            servers.callback(server.shutdown)
            site = f"http://{host}:{server.server_port}"
            links += [LabelledLink(f"{site}/{n}", f"Page {n}") for n in range(LINKS_A_SITE)]
        name, content = bookmark_file(links)
        (file := Path(scratch, name)).write_bytes(content)
        command = [sys.executable, "-P", "-m", "shoal.site.cli", "links", str(file), "--private"]
        start = perf_counter()
        subprocess.run([*command, "--out", f"{file}.json"], check=True, capture_output=True)
        seconds = perf_counter() - start
    bench.record(f"Check {len(links)} links on {SITES} sites that answer in {LATENCY} s", seconds)
