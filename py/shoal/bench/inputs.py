"""Bookmarks for the benchmark: invented ones, or the rows of labelled corpora."""

import gzip
import json
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

from shoal.model.folders import MAIN, Entry, Folder
from shoal.model.sources import Snapshot
from shoal.readers.image_types import png_file
from shoal.site.paths import STATIC
from shoal.text.dictionary import Dictionary
from shoal.writers.bookmarks import write_bookmarks

TOPICS = 60
WORDS_A_TOPIC = 150
COMMON_WORDS = 200  # too common to belong to a topic
TOPICAL_WORDS = 12_000
FIRST_DATE = 1_400_000_000


@dataclass(frozen=True)
class LabelledLink:
    url: str
    title: str
    text: str = ""
    label: str = ""  # its class, which the page is never told unless it is also a folder
    folder: str = ""
    added: int | None = None  # seconds, or 0 for no date. With None it gets an invented one


class Inventor:
    """Text of real words, with topics and a long tail, that means nothing."""

    def __init__(self, seed: int = 0) -> None:
        dictionary = Dictionary((STATIC / "data" / "dictionary.bin").read_bytes())
        stems = dictionary.stems
        frequency = dict(zip(stems, dictionary.frequencies(stems.values()), strict=True))
        self._words = sorted(stems, key=lambda word: (-frequency[word], word))
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self._words) + 1)))
        topical = self._words[COMMON_WORDS:TOPICAL_WORDS]
        self.topics = [Random(topic).sample(topical, WORDS_A_TOPIC) for topic in range(TOPICS)]
        self._random, self._seed = Random(seed), seed

    def words(self, topic: int, count: int) -> list[str]:
        choose, own = self._random.choices, count * 2 // 5
        words = choose(self.topics[topic], cum_weights=self._weights[:WORDS_A_TOPIC], k=own)
        words += choose(self._words, cum_weights=self._weights, k=count - own)
        self._random.shuffle(words)
        return words

    def links(self, count: int) -> list[LabelledLink]:
        return [self._link(number) for number in range(count)]

    def _link(self, number: int) -> LabelledLink:
        random = self._random
        topic = random.randrange(TOPICS)
        words = self.words(topic, random.randint(5, 14))
        if random.random() < 0.5:  # a name that no dictionary has
            words.append("".join(random.choices("aeioulmnrstkdp", k=7)))
        host = "".join(self.words(topic, 3)[:2])
        url = f"https://{host}.example/{self._seed}/{number}/{'-'.join(words[:4])}"
        text = " ".join(self.words(topic, 20)) if random.random() < 0.1 else ""
        return LabelledLink(url, " ".join(words).capitalize(), text, str(topic))


def read_corpus(path: Path, *, is_dated: bool = False) -> list[LabelledLink]:
    """JSON Lines, perhaps gzipped, with `title`, `url`, `text`, `label` and perhaps `added`."""
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    rows = [json.loads(line) for line in content.splitlines() if line.strip()]
    return [
        LabelledLink(
            row["url"] or f"https://example.org/{n}",
            row["title"],
            row["text"],
            row["label"] or "",
            added=row.get("added") or 0 if is_dated else None,
        )
        for n, row in enumerate(rows)
    ]


def bookmark_file(
    links: Sequence[LabelledLink], icons: int = 0, empty_folders: Sequence[str] = ()
) -> tuple[str, bytes]:
    """The links share so many icons."""
    tree, addresses = Snapshot(), {}
    tree.folders.update({f"/{name}": Folder(f"/{name}", name) for name in empty_folders})
    for number in range(icons):
        pixels = b"".join(b"\0" + Random(number).randbytes(3) * 16 for _ in range(16))
        encoded = b64encode(png_file(16, 16, pixels)).decode()
        addresses[str(number)] = f"data:image/png;base64,{encoded}"
    for number, link in enumerate(links):
        key, folder = str(number), f"/{link.folder}" if link.folder else MAIN
        tree.folders.setdefault(folder, Folder(folder, link.folder))
        tree.entries[key] = Entry(
            key,
            parent=folder,
            order=number + 1,
            created=1000 * (FIRST_DATE + 3000 * number if link.added is None else link.added),
            title=link.title,
            text=link.text,
            url=link.url,
            icon=str(number % icons) if icons else "",
        )
    lines = write_bookmarks(tree, addresses)
    return "bookmarks.html", "".join(lines).encode()
