"""What the engine needs of the browser. The worker's entry point provides it."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from shoal.protocol.network import Network


class Host(Network, Protocol):
    def progress(self, label: str, fraction: float) -> None:
        """Tell the page how far the running job is."""

    async def asset(self, name: str) -> bytes:
        """A file of static/data/."""

    async def require(self, *packages: str) -> None:
        """Make packages of requirements/page.txt importable. Name their dependencies too."""

    async def upload(self, index: int) -> bytes:
        """The content of one of the files that came with the running job."""

    async def load_blobs(self, keys: Sequence[str]) -> dict[str, bytes]:
        """Stored bodies and images. A key that is not stored is left out."""

    async def store_blobs(self, blobs: Mapping[str, bytes]) -> None:
        """Store before the item is saved; the page sweeps away blobs that have no item."""

    async def load_derived(self) -> list[memoryview]:
        """What this build last gave to `store_derived`, if it is still there and whole."""

    async def store_derived(self, parts: Sequence[memoryview]) -> None:
        """Keep these bytes for the next visit, in place of the last, if there is room."""
