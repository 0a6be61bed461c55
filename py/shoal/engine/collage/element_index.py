"""What the agent derives from a library and keeps between its steps."""

from functools import cached_property
from itertools import count

import numpy as np

from shoal.engine.collage.features import LABELLED, VALUES, Crowd, label_codes, labels_of, sharpness
from shoal.engine.collage.interest import Taste
from shoal.engine.library_index import LibraryIndex, index_library
from shoal.engine.session import Session
from shoal.model.collages import Piece
from shoal.model.interest import INTEREST
from shoal.model.library import Library
from shoal.numerics.arrays import Floats, Ints, unit_rows
from shoal.numerics.graph import neighbour_count


class ElementIndex:
    """It holds for as long as the library's words stay as they are."""

    def __init__(self, library_index: LibraryIndex, library: Library) -> None:
        self.library_index, self.library = library_index, library
        # The features of every element met so far, each in its slot.
        self._slots: dict[tuple[str, str, str], int] = {}
        self._vectors: Floats = library_index.vectors[:0]
        self._labels: Ints = np.zeros((LABELLED, VALUES, 0), np.uint32)
        self._composites: list[Ints] = []
        self._taste: tuple[str | None, Taste] | None = None

    @cached_property
    def sharpness(self) -> Floats:
        return sharpness(self.library_index.words)

    @cached_property
    def _uses(self) -> Ints:
        words = self.library_index.words
        return np.bincount(words.tokens, minlength=len(words.spellings))

    def spelling(self, stem: int) -> str:
        """The commonest way in which the library writes a stem."""
        words = self.library_index.words
        spellings = np.flatnonzero(words.stem_of == stem)
        if not len(spellings):
            return words.stems[stem]
        return words.spellings[int(spellings[self._uses[spellings].argmax()])]

    def taste(self) -> Taste:
        """The same object until the person's interest changes."""
        stored = self.library.settings.get(INTEREST.key)
        if not self._taste or self._taste[0] != stored:
            marks = [mark for _, mark in sorted(INTEREST.get(self.library).items())]
            stems = [self._stems(mark.text) for mark in marks]
            vectors = self.library_index.embed([mark.text for mark in marks])
            self._taste = stored, Taste([m.level for m in marks], stems, vectors, self.sharpness)
        return self._taste[1]

    def vectors(self, pieces: list[Piece]) -> Floats:
        """An element's vector is composite: half its own words, half its document's."""
        rows = self.library_index.rows_of([piece.item for piece in pieces])
        vectors = self.library_index.vectors[rows]
        if worded := [n for n, piece in enumerate(pieces) if piece.text]:
            own = self.library_index.embed([pieces[n].text for n in worded])
            vectors[worded] = unit_rows(vectors[worded] + own)
        return vectors

    def slots(self, pieces: list[Piece]) -> Ints:
        keys = [(piece.item, piece.text, piece.image) for piece in pieces]
        if not all(map(self._slots.__contains__, keys)):
            new = {k: piece for k, piece in zip(keys, pieces, strict=True) if k not in self._slots}
            self._slots.update(zip(new, count(len(self._slots))))
            self._meet([*new.values()])
        return np.fromiter(map(self._slots.__getitem__, keys), np.intp)

    def crowd(self, pieces: list[Piece], slots: Ints, arrivals: Ints) -> Crowd:
        levels = np.zeros(len(pieces), np.float32)
        if marks := INTEREST.get(self.library):
            levels[:] = [mark.level if (mark := marks.get(p.element_key)) else 0 for p in pieces]
        return Crowd(
            self._vectors.take(slots, axis=0),
            [*map(self._composites.__getitem__, slots.tolist())],
            self._labels.take(slots, axis=2),
            arrivals.astype(np.float32),
            levels,
        )

    def _meet(self, pieces: list[Piece]) -> None:
        labels = [label_codes(labels_of(piece, self.library.items[piece.item])) for piece in pieces]
        self._labels = np.dstack([self._labels, *labels])
        # A short title says little, and its nearest neighbours in the library say the rest.
        known, rows = self.library_index, self.library_index.rows_of([p.item for p in pieces])
        near = known.neighbours.rows[rows, : neighbour_count(len(known.ids))]
        around = known.vectors[near].sum(axis=1) / max(near.shape[1], 1)
        self._vectors = np.concatenate([self._vectors, unit_rows(self.vectors(pieces) + around)])
        self._composites += map(self._composite_stems, pieces)

    def _composite_stems(self, piece: Piece) -> Ints:
        """Section 3.3.2: the terms of the element and of its document's metadata."""
        if piece.text:
            item = self.library.items[piece.item]
            return self._stems("\n".join((piece.text, item.title, item.text, *item.tags)))
        counts, row = self.library_index.words.counts, self.library_index.rows[piece.item]
        return counts.indices[counts.indptr[row] : counts.indptr[row + 1]]

    def _stems(self, text: str) -> Ints:
        known = self.library_index.words.stem_ids
        return np.array(
            sorted({known[s] for s in self.library_index.stems(text) if s in known}), int
        )


async def index_elements(session: Session) -> ElementIndex:
    library_index = await index_library(session, session.library)
    return library_index.cache(ElementIndex, library_index, session.library)
