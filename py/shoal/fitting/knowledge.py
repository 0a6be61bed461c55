"""The openly licensed links, sites and topics, each with a path of headings, that are fitted on."""

import gzip
from pathlib import Path

from msgspec import Struct, json

# Its licence statement names another of its publisher's works, so it may not cover this one.
UNLICENSED = {"InteractiveAdvertisingBureau/Taxonomies"}


class Headed(Struct, frozen=True):
    """A row of `links`, `sites` or `topics`. Each file fills the fields that apply to it."""

    path: tuple[str, ...]  # headings, broadest first
    source: str
    text: str = ""
    title: str = ""  # of a link
    url: str = ""
    subreddit: str = ""
    site: str = ""  # a host
    name: str = ""  # of a site
    language: str = "en"  # of a topic


def read_knowledge(folder: Path, kind: str) -> list[Headed]:
    """The rows of `links`, `sites` or `topics` whose licence allows their use."""
    lines = gzip.decompress((folder / f"{kind}.jsonl.gz").read_bytes())
    return [row for row in json.Decoder(Headed).decode_lines(lines) if row.source not in UNLICENSED]
