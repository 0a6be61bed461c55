"""The engine's host without a browser."""

from contextlib import nullcontext
from pathlib import Path

from shoal.protocol.network import Answer

DATA = Path(__file__).parent.parent / "static" / "data"


class LocalHost:
    def __init__(self, uploads=(), web=None):
        """`web` maps an address to its content, Answer or error; or it is such a function."""
        self.uploads = list(uploads)
        self.blobs = {}
        self.derived = []
        self.steps = []
        self.web = web or {}
        self.requests = []
        self.waits = []

    def progress(self, label, fraction):
        self.steps.append((label, fraction))

    async def asset(self, name):
        return (DATA / name).read_bytes()

    async def require(self, *packages):
        """The test environment has them all installed."""

    async def upload(self, index):
        return self.uploads[index]

    async def load_blobs(self, keys):
        return {key: self.blobs[key] for key in keys if key in self.blobs}

    async def store_blobs(self, blobs):
        self.blobs.update(blobs)

    async def load_derived(self):
        return [memoryview(bytearray(part)) for part in self.derived]

    async def store_derived(self, parts):
        self.derived = list(map(bytes, parts))

    def fetching(self, channel):
        return nullcontext(self.progress)

    async def fetch(self, url, follow_redirects=True, only_head=False):
        self.requests.append((url, follow_redirects))
        found = self.web(url) if callable(self.web) else self.web.get(url, Answer(url, 404, b""))
        if isinstance(found, Exception):
            raise found
        return found if isinstance(found, Answer) else Answer(url, 200, found.encode())

    async def fetch_once(self, url, only_head=False):
        return await self.fetch(url, follow_redirects=False)

    async def wait(self, seconds):
        self.waits.append(seconds)
