"""The engine's host without a browser."""

from pathlib import Path

DATA = Path(__file__).parent.parent / "static" / "data"


class LocalHost:
    def __init__(self, uploads=()):
        self.uploads = list(uploads)
        self.blobs = {}
        self.steps = []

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
