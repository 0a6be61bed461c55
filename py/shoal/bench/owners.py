"""Shoal's folders against those that people made for their own bookmarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean

from shoal.bench.frame import Bench
from shoal.bench.inputs import LabelledLink, bookmark_file, read_corpus
from shoal.text.tokens import fold

SCORED_FOLDER = 10  # links that one of the owner's folders needs
FOUND = 0.5  # the F1 from which a folder has come back
COMPARED_LETTERS = 4  # of each word of a name
LOOSE = 4  # one link in so many

Names = tuple[str, ...]


def alone(bench: Bench) -> None:
    files = sorted(bench.collections.glob("*.jsonl")) if bench.collections else []
    figures = defaultdict(list)
    for file in files:
        for name, value in _figures(bench, read_corpus(file, is_dated=True)):
            figures[name].append(value)
    for name, values in figures.items():
        bench.record(f"{len(files)} collections: {name}", mean(values), "")


def _figures(bench: Bench, links: Sequence[LabelledLink]) -> Iterator[tuple[str, float]]:
    paths = _paths(bench, links)
    best = best_groups(paths, [link.label for link in links])
    yield "match", mean(f1 for f1, _ in best.values())
    yield "named alike", mean(f1 >= FOUND and are_alike(k, name) for k, (f1, name) in best.items())
    yield "names deep", mean(map(len, paths))
    yield "unsorted", mean(not path for path in paths)

    filed = [link for link in links if link.label]
    paths = _paths(bench, filed, sorted({link.label for link in filed}))
    yield "typed right", _share_right(paths, filed)
    mixed = [replace(x, folder=x.label) if n % LOOSE else x for n, x in enumerate(filed)]
    yield "loose right", _share_right(_paths(bench, mixed)[::LOOSE], filed[::LOOSE])


def best_groups(paths: Sequence[Names], labels: Sequence[str]) -> dict[str, tuple[float, str]]:
    """For each of the owner's folders, the F1 and name of the nearest group at any level."""
    pairs = Counter(
        (label, path[: depth + 1])
        for path, label in zip(paths, labels, strict=True)
        for depth in range(len(path) if label else 0)
    )
    folders, groups = Counter(filter(None, labels)), Counter[Names]()
    for (_, group), count in pairs.items():
        groups[group] += count
    best = {label: (0.0, "") for label, size in folders.items() if size >= SCORED_FOLDER}
    for (label, group), count in pairs.items():
        if label in best:
            best[label] = max(
                best[label], (2 * count / (folders[label] + groups[group]), group[-1])
            )
    return best


def are_alike(first: str, second: str) -> bool:
    """Whether two names share a word, or its start."""
    words = (re.findall(r"[^\W_][\w+#]+", fold(name).replace("_", " ")) for name in (first, second))
    ours, theirs = ({word[:COMPARED_LETTERS] for word in each} for each in words)
    return bool((ours & theirs) - {"and", "of", "the"})


def _share_right(paths: Sequence[Names], links: Sequence[LabelledLink]) -> float:
    pairs = zip(paths, links, strict=True)
    return mean(path[:1] == (" ".join(link.label.split()),) for path, link in pairs)


def _paths(bench: Bench, links: Sequence[LabelledLink], empty: Sequence[str] = ()) -> list[Names]:
    with bench.page() as driver:
        driver.add(bookmark_file(links, empty_folders=empty))
        groups = {item["url"]: tuple(item["group"]) for item in driver.items()}
    return [groups[link.url] for link in links]
