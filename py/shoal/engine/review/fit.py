"""How links suit the person's folders, by their names and by what they hold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from shoal.engine.groups.classify import neighbourhood_without_folders
from shoal.engine.groups.namers import evidence_in
from shoal.engine.library_index import LibraryIndex
from shoal.engine.session import Session
from shoal.groups.names.heading_use import HeadingUse
from shoal.groups.names.name import Glossary
from shoal.groups.names.truth import Evidence, Truth
from shoal.groups.names.typed import readings
from shoal.numerics.arrays import Floats, Ints, dots
from shoal.numerics.words import Field, Words


@dataclass(frozen=True, eq=False)
class Fit:
    session: Session
    index: LibraryIndex

    async def glossary(self) -> Glossary:
        return (await evidence_in(self.session, self.index)).glossary

    async def truths(self, pairs: Sequence[tuple[str, str]]) -> dict[tuple[str, str], float]:
        """For each item and name, the chance that the name is true of the item."""
        if not pairs:
            return {}
        evidence = await evidence_in(self.session, self.index)
        keys, texts = (sorted(set(each)) for each in zip(*pairs, strict=True))
        rows, places = self.index.rows_of(keys), {key: n for n, key in enumerate(keys)}
        use = self.index.cache(_use_without_folders, evidence)
        evidence = evidence._replace(words=_without_folders(evidence.words, rows), use=use)
        read = dict(zip(texts, readings(evidence, texts), strict=True))
        columns = {name: n for n, name in enumerate({n: 0 for each in read.values() for n in each})}
        company = neighbourhood_without_folders(self.index).company(rows)
        asked = [
            (number, places[key], columns[name])
            for number, (key, text) in enumerate(pairs)
            for name in read[text]
        ]
        numbers, *where = np.array(asked).T
        truth, best = Truth(evidence, rows, company, np.arange(len(rows))), np.zeros(len(pairs))
        np.maximum.at(best, numbers, truth.chances(list(columns), *where))
        return dict(zip(pairs, best.tolist(), strict=True))

    def vectors(self, item_ids: Sequence[str]) -> Floats:
        """Of those that say something."""
        vectors = self.index.vectors[self.index.rows_of(sorted(item_ids))]
        telling: Floats = vectors[vectors[:, -1] == 0]
        return telling

    def nearness(self, item_id: str, others: Sequence[str]) -> float:
        """Its cosine to the nearest of them."""
        vector = self.index.vectors[self.index.rows[item_id]]
        return float(dots(vector[None], self.index.vectors[self.index.rows_of(others)]).max())

    def likeness(self, item_ids: Sequence[str]) -> float:
        """The mean cosine of two of them."""
        vectors = self.vectors(item_ids)
        count, total = len(vectors), vectors.sum(axis=0)
        return float(np.dot(total, total) - count) / (count * (count - 1)) if count > 1 else 0


def _without_folders(words: Words, rows: Ints) -> Words:
    """Otherwise a link would seem to say the name of its folder. Its neighbours' folders count."""
    fields = words.fields.copy()
    fields[(fields == Field.FOLDER) & np.isin(words.token_rows, rows)] = Field.JUNK
    return replace(words, fields=fields)


def _use_without_folders(evidence: Evidence) -> HeadingUse:
    words = _without_folders(evidence.words, np.arange(len(evidence.meanings)))
    return HeadingUse(evidence.glossary, words, evidence.meanings)
