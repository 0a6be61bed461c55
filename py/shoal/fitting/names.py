"""The command that fits both estimates of naming: is a name true of a link, and is it a name."""

import argparse
import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple, cast

import numpy as np
from msgspec import Struct, json
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from shoal.engine.groups.namers import namer_for
from shoal.engine.host import Host
from shoal.engine.library_index import index_library
from shoal.engine.session import Session
from shoal.fitting.knowledge import Headed, read_knowledge
from shoal.groups.hierarchy import Clusters
from shoal.groups.names.fitness import fitness_signs
from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.namer import Namer
from shoal.groups.names.weights import Logistic, NameWeights, Signs
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.numerics.arrays import Floats, Ints

LISTS, OF_A_SUBREDDIT, OF_A_LIST = 12, 120, 300  # of which a library is made, and links from each
TITLE_TEXT = 70  # characters of a list's description, which go into the title as on its own page
FOLDS, DIGITS = 4, 3
FREEDOM, FREEDOM_OF_DIRECTION = 10.0, 1.0  # scikit-learn's C
PHRASES = Path(__file__).with_name("phrases.txt")


class SavedLink(Struct):
    id: str
    title: str
    url: str
    text: str = ""
    added: int | None = None


class Judged(Struct):
    id: str  # of a link
    true: list[str]
    false: list[str]


class Cases(NamedTuple):
    signs: Signs
    labels: Ints


class DataFolder:
    """As much of a host as reading links needs."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def asset(self, name: str) -> bytes:
        return (self._folder / name).read_bytes()

    async def require(self, *packages: str) -> None:
        """They are installed."""

    async def load_derived(self) -> list[memoryview]:
        return []


class LinkReader:
    """Reads links as an import does."""

    def __init__(self, data: Path) -> None:
        self._session = Session(cast(Host, DataFolder(data)))

    async def read(self, items: Iterable[Item]) -> tuple[Namer, Clusters, list[str]]:
        """The ids are those of the namer's places."""
        library = Library()
        library.items.update({item.id: item for item in items})
        index = await index_library(self._session, library, refit=True)
        rows = np.flatnonzero(~index.is_blank)
        clusters = Clusters.of(index.neighbourhood.hierarchy(rows).topics(), rows)
        company = index.neighbourhood.company(rows)
        namer = await namer_for(self._session, index, library, rows, company, clusters.cells)
        return namer, clusters, [index.ids[row] for row in rows.tolist()]


async def truth_cases(
    reader: LinkReader, links: Sequence[SavedLink], verdicts: Mapping[str, Judged]
) -> tuple[Cases, Cases]:
    """For headings, and for phrases."""
    items = (Item(x.id, x.title, x.url, text=x.text, date=x.added) for x in links)
    namer, _, ids = await reader.read(items)
    judged = [
        (place, namer.evidence.glossary.name(text), label)
        for place, key in enumerate(ids)
        if key in verdicts
        for label, texts in enumerate((verdicts[key].false, verdicts[key].true))
        for text in texts
        if " & " not in text
    ]

    def cases(is_phrase: bool) -> Cases:
        chosen = (each for each in judged if (each[1].heading == NO_HEADING) == is_phrase)
        places, names, labels = zip(*chosen, strict=True)
        signs = namer.truth.signs(names, np.array(places), np.arange(len(names)))
        return Cases(signs, np.array(labels))

    return cases(is_phrase=False), cases(is_phrase=True)


async def name_cases(
    reader: LinkReader, items: Iterable[Item], labels: dict[str, int]
) -> tuple[Cases, Floats]:
    """With the phrases' vectors. A label is taken out as it is used, so no phrase counts twice."""
    namer, clusters, _ = await reader.read(items)
    shortlists = namer.candidates.shortlists(namer.members(clusters.sets))
    found = {each.text: each for some in shortlists for each in some if each.text in labels}
    phrases = list(found.values())
    glossary = namer.evidence.glossary
    signs = fitness_signs(phrases, glossary, namer.lists)
    return Cases(signs, np.array(list(map(labels.pop, found)), int)), glossary.vectors(list(found))


def libraries_from(links: Sequence[Headed]) -> Iterator[list[Item]]:
    """Each has the links of a few lists, as a person has a few interests."""
    lists, dice = defaultdict(list), Random(0)
    for link in links:
        lists[link.subreddit or link.source].append(link)
    keys = sorted(lists)
    dice.shuffle(keys)
    for start in range(0, len(keys), LISTS):
        taken: list[Headed] = []
        for listed in map(lists.__getitem__, keys[start : start + LISTS]):
            most = OF_A_SUBREDDIT if listed[0].subreddit else OF_A_LIST
            taken += dice.sample(listed, min(len(listed), most))
        titles = (" - ".join(filter(None, (x.title, x.text[:TITLE_TEXT]))) for x in taken)
        yield [Item(str(n), title, taken[n].url) for n, title in enumerate(titles)]


def fit(title: str, libraries: Sequence[Cases], **more: Floats) -> Logistic:
    """Prints the AUC on libraries that were left out of the fit."""
    signs = {key: np.concatenate([c.signs[key] for c in libraries]) for key in libraries[0].signs}
    table, labels = np.column_stack([*signs.values(), *more.values()]), _labels(libraries)
    odds = _held_out_odds(table, libraries, FREEDOM)
    print(f"{title}: {len(labels):,} cases, AUC {roc_auc_score(labels, odds):.3f}")
    model = _regression(FREEDOM).fit(table, labels)
    weights = dict(zip([*signs, *more], _rounded(model.coef_[0]), strict=True))
    return Logistic(_rounded(model.intercept_)[0], weights)


def fit_names(libraries: Sequence[Cases], vectors: Floats) -> tuple[Logistic, list[float]]:
    """The direction is weighed by how it does on words that it was not fitted on."""
    model = _regression(FREEDOM_OF_DIRECTION).fit(vectors, _labels(libraries))
    meaning = _held_out_odds(vectors, libraries, FREEDOM_OF_DIRECTION) - model.intercept_
    return fit("A phrase is a name", libraries, meaning=meaning), _rounded(model.coef_[0])


def _held_out_odds(table: Floats, libraries: Sequence[Cases], freedom: float) -> Floats:
    groups = np.repeat(np.arange(len(libraries)), [len(cases.labels) for cases in libraries])
    folds, labels = GroupKFold(FOLDS), _labels(libraries)
    odds: Floats = cross_val_predict(
        _regression(freedom), table, labels, groups=groups, cv=folds, method="decision_function"
    )
    return odds


def _regression(freedom: float) -> LogisticRegression:
    return LogisticRegression(C=freedom, max_iter=1000)


def _labels(libraries: Sequence[Cases]) -> Ints:
    return np.concatenate([cases.labels for cases in libraries])


def _rounded(values: Floats) -> list[float]:
    return [round(value, DIGITS) for value in values.tolist()]


async def fit_all(
    headed: Path, collections: Path, judged: Sequence[Path], data: Path
) -> NameWeights:
    reader, verdicts = LinkReader(data), defaultdict[str, Judged](lambda: Judged("", [], []))
    for verdict in (v for f in judged for v in json.Decoder(Judged).decode_lines(f.read_bytes())):
        verdicts[verdict.id].true += verdict.true
        verdicts[verdict.id].false += verdict.false
    files = sorted(collections.glob("*.jsonl"))
    saved = (json.Decoder(SavedLink).decode_lines(file.read_bytes()) for file in files)
    headings, phrases = zip(*[await truth_cases(reader, s, verdicts) for s in saved], strict=True)
    lines = PHRASES.read_text("utf-8").splitlines()[1:]
    labels = {line[1:]: int(line[0] == "+") for line in lines}
    made = libraries_from(read_knowledge(headed, "links"))
    names, vectors = zip(*[await name_cases(reader, items, labels) for items in made], strict=True)
    return NameWeights(
        fit("A heading is true", headings),
        fit("A phrase is true", phrases),
        *fit_names(names, np.concatenate(vectors)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("headed", type=Path, help="the folder of headed rows")
    parser.add_argument("collections", type=Path, help="a folder with a file of links a person")
    parser.add_argument("judged", type=Path, nargs="+", help="which names are true of some of them")
    parser.add_argument("--data", type=Path, default=Path("static/data"))
    options = parser.parse_args()
    weights = asyncio.run(
        fit_all(options.headed, options.collections, options.judged, options.data)
    )
    (options.data / "name-weights.json").write_bytes(json.format(json.encode(weights)) + b"\n")


if __name__ == "__main__":
    main()
