"""The command that learns, from headed links and topics, what the tree of headings leaves out."""

import argparse
import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log
from pathlib import Path

import numpy as np

from shoal.fitting.knowledge import Headed, read_knowledge
from shoal.groups.names.headings import Headings
from shoal.model.items import Item
from shoal.numerics.arrays import sample_rows
from shoal.text.encoder import Encoder
from shoal.text.lexicon import Lexicon
from shoal.text.scan import words_in

LEAST_LINKS, MOST_LINKS = 30, 1500  # of a heading
KEPT_SHARE = 0.6  # of them, nearest to its written cues: "Testing" is also a heading in medicine
CUES, LEAST_USES = 16, 4
GLOSSARIES = ("github/explore", "sindresorhus/awesome")  # whose every topic is a familiar name
MOST_WORDS = 3
IPTC = "TajaKuzman/IPTC-Media-Topic-Classification"
LANGUAGES = {"sv": "swedish", "da": "danish", "nb": "norwegian"}  # that have no written names


async def learn_cues(headings: Headings, links: Sequence[Headed], data: Path) -> list[str]:
    """For each heading, the words that add most to the divergence of its links from all links."""

    async def fetch(name: str) -> bytes:
        return (data / name).read_bytes()

    lexicon = await Lexicon.load(fetch)
    encoder, *_ = await Encoder.fit(lexicon, fetch, [Item("", "English title")], {})
    texts = [f"{link.title} {link.text}" for link in links]
    stop_words = lexicon.languages.stop_words([])
    words = [set(words_in(text.lower())) - stop_words for text in texts]
    overall = Counter(word for each in words for word in each if word.isalpha() and len(word) > 2)
    under = defaultdict(list)
    for number, link in enumerate(links):
        for name in link.path:
            under[name.casefold()].append(number)
    lines = []
    for heading in headings.all:
        found = np.unique([n for name in heading.names for n in under[name.casefold()]])
        if len(found) < LEAST_LINKS:
            continue
        found = found[sample_rows(len(found), MOST_LINKS)]
        written = f"{heading.names[0]} {heading.cues}"
        vectors = encoder.meanings([written, *(texts[n] for n in found)], 0)
        kept = found[np.argsort(-vectors[1:] @ vectors[0])[: int(KEPT_SHARE * len(found))]]
        counts = Counter(word for n in kept for word in words[n] if word in overall)
        gains = {
            word: count * log(count / len(kept) / (overall[word] / len(links)))
            for word, count in sorted(counts.items())
            if count >= LEAST_USES
        }
        best = sorted(gains, key=gains.__getitem__, reverse=True)[:CUES]
        lines.append(f"{heading.names[0]}: {' '.join(best)}")
    return lines


def familiar_names(rows: Sequence[Headed]) -> list[str]:
    """The English headings that two sources have, or a glossary, each in its commonest spelling."""
    sources: defaultdict[str, set[str]] = defaultdict(set)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source, name in sorted({(r.source, n) for r in rows if r.language == "en" for n in r.path}):
        if name.isascii() and len(name.split()) <= MOST_WORDS and not set(name) & set(",/&(:"):
            sources[name.lower()].add(source)
            spellings[name.lower()][name] += 1
    return [
        spellings[key].most_common(1)[0][0]
        for key, users in sorted(sources.items())
        if len(users) > 1 or not users.isdisjoint(GLOSSARIES)
    ]


def iptc_names(headings: Headings, topics: Sequence[Headed], code: str) -> Iterator[str]:
    """The headings that IPTC has in the language with this code."""
    concepts: dict[str, dict[str, str]] = {}
    for topic in topics:  # each English row is followed by its translations
        if topic.source == IPTC:
            if topic.language == "en":
                names = concepts[topic.path[-1].casefold().removesuffix("s")] = {}
            name = topic.path[-1]
            if len(name.split()) <= MOST_WORDS and not set(name) & set(",/(:、（"):
                names[topic.language] = name[0].upper() + name[1:]
    for heading in headings.all:
        keys = (name.casefold().removesuffix("s") for name in heading.names)
        if found := next(
            (concepts[key][code] for key in keys if code in concepts.get(key, ())), ""
        ):
            yield f"{heading.names[0]}|{found}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the folder of headed rows")
    parser.add_argument("--data", type=Path, default=Path("static/data"))
    options = parser.parse_args()
    folder = options.data / "headings"
    headings = Headings((folder / "tree.txt").read_text("utf-8"))
    links, topics = (read_knowledge(options.source, kind) for kind in ("links", "topics"))
    for file, lines in (
        ("cues.txt", asyncio.run(learn_cues(headings, links, options.data))),
        ("familiar.txt", familiar_names([*links, *topics])),
        *((f"{name}.txt", iptc_names(headings, topics, code)) for code, name in LANGUAGES.items()),
    ):
        (folder / file).write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
