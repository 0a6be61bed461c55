"""Each item's candidate keywords, found once for a library."""

import numpy as np

from shoal.groups.keywords import best_per_item, within_bounds
from shoal.groups.names.lexicon import Lexicon, WordClass
from shoal.groups.names.phrases import find_phrases
from shoal.groups.names.terms import Script, Terms, script_of
from shoal.numerics.arrays import Flags, Ints
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Field, Words

COMMON_ADJECTIVE = 0.002  # share of all titles; rarer ones, such as "solar", make good keywords
LEAST_FORM = 0.45  # how well a run of Chinese or Japanese characters must read as a word
LOWER_CASE_VOTE = 3  # since headlines and sentences give capitals to any word


class KeywordIndex:
    """Its columns are the library's stems, and then its Chinese and Japanese words."""

    def __init__(self, words: Words, lexicon: Lexicon) -> None:
        self._words = words
        height, width = words.counts.shape
        is_bounded = within_bounds(words.counts.column_lengths, height)
        uses = np.bincount(words.tokens[words.fields <= Field.TAG], minlength=len(words.spellings))
        self._votes = np.zeros(len(uses))
        spaceless = np.zeros(len(uses), bool)
        for number in np.flatnonzero((uses > 0) & ~words.is_stop).tolist():
            spelling, stem = words.spellings[number], words.stem_of[number]
            if len(spelling) == 1:
                spaceless[number] = script_of(spelling) != Script.SPACED
            elif is_bounded[stem] and _is_telling(spelling, words.general_frequency[stem], lexicon):
                self._votes[number] = LOWER_CASE_VOTE if spelling.islower() else 1
        telling = np.bincount(words.stem_of, uses * (self._votes > 0), width)
        is_candidate = telling > 0.4 * np.bincount(words.stem_of, uses, width)
        counts = words.counts.where(is_candidate[words.counts.indices])
        rows = np.flatnonzero(np.bincount(words.token_rows[spaceless[words.tokens]]))
        self._spaceless: list[str] = []
        self.candidates = best_per_item(
            self._with_words(counts, rows, lexicon) if len(rows) else counts
        )

    def columns_of(self, stems: list[str], text: str) -> Flags:
        """Which columns are among these stems, or are part of this text."""
        flags = np.zeros(len(self._words.stems), bool)
        flags[[self._words.stem_ids[stem] for stem in stems if stem in self._words.stem_ids]] = True
        return np.concatenate([flags, np.array([word in text for word in self._spaceless], bool)])

    def spell(self, columns: Ints, rows: Ints) -> list[str]:
        """Each keyword as these items most often write it."""
        words, width = self._words, len(self._words.stems)
        uses = np.bincount(words.take(rows).tokens, minlength=len(self._votes))
        votes = self._votes * (uses + 0.01)
        spellings = np.flatnonzero(np.isin(words.stem_of, columns))
        spellings = spellings[np.argsort(votes[spellings], kind="stable")]
        best = dict(zip(words.stem_of[spellings].tolist(), spellings.tolist(), strict=True))
        return [
            words.spellings[best[column]] if column < width else self._spaceless[column - width]
            for column in columns.tolist()
        ]

    def _with_words(self, counts: Sparse, rows: Ints, lexicon: Lexicon) -> Sparse:
        terms = Terms(self._words.take(rows), lexicon, ())
        phrases = find_phrases(terms, lexicon)
        examples = phrases.uses.indices[phrases.uses.indptr[:-1]]
        is_word = (terms.scripts[terms.tokens[examples]] != Script.SPACED) & (
            phrases.forms >= LEAST_FORM
        )
        kept = np.flatnonzero(is_word & within_bounds(phrases.uses.lengths, counts.shape[0]))
        self._spaceless = ["".join(terms.text(examples[n], phrases.lengths[n])) for n in kept]
        uses = phrases.uses[kept]
        return Sparse.from_entries(
            np.concatenate([counts.data, np.ones(len(uses.data))]),
            np.concatenate([counts.rows, rows[terms.rows[uses.indices]]]),
            np.concatenate([counts.indices, counts.shape[1] + uses.rows]),
            (counts.shape[0], counts.shape[1] + len(kept)),
        )


def _is_telling(spelling: str, general_frequency: float, lexicon: Lexicon) -> bool:
    kind = lexicon.class_of(spelling.lower())
    return kind <= WordClass.NOUN_OR_VERB or (
        kind == WordClass.ADJECTIVE and general_frequency < COMMON_ADJECTIVE
    )
