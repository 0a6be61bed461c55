"""Each item's candidate keywords, found once for a library."""

import numpy as np

from shoal.engine.search.keywords import best_per_item, within_bounds
from shoal.groups.names.phrases import find_phrases
from shoal.groups.names.terms import Script, Terms, scripts_of
from shoal.groups.names.word_lists import WordClass, WordLists
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Field, Words

COMMON_ADJECTIVE = 0.002  # share of all titles; rarer ones, such as "solar", make good keywords
TELLING_SHARE = 0.4  # of a stem's uses that must be such adjectives, or nouns
LEAST_FORM = 0.45  # how well a run of Chinese or Japanese characters must read as a word
LOWER_CASE_VOTE = 3  # since headlines and sentences give capitals to any word


class KeywordIndex:
    """Its columns are the library's stems, and then its Chinese and Japanese words."""

    def __init__(self, words: Words, lists: WordLists) -> None:
        self._words = words
        height, width = words.counts.shape
        is_read = words.fields <= Field.TAG
        uses = np.bincount(words.tokens[is_read], minlength=len(words.spellings))
        self._votes = _spelling_votes(words, uses, lists)
        telling, every = (
            np.bincount(words.stem_of, n, width) for n in (uses * (self._votes > 0), uses)
        )
        stems = words.stem_of[words.tokens]
        is_read &= (telling > TELLING_SHARE * every)[stems]
        self._spaceless, rows, numbers = _spaceless_words(words, lists)
        rows = np.concatenate([words.token_rows[is_read], rows])
        columns = np.concatenate([stems[is_read], width + numbers])
        shape = height, width + len(self._spaceless)
        counts = Sparse.from_entries(np.ones(len(rows)), rows, columns, shape)
        is_candidate = within_bounds(counts.column_lengths, height)
        self.candidates = best_per_item(counts.where(is_candidate[counts.indices]))

    def columns_of(self, stems: list[str], text: str) -> Flags:
        """Which columns are among these stems, or are part of this text."""
        flags = np.zeros(len(self._words.stems), bool)
        flags[[self._words.stem_ids[stem] for stem in stems if stem in self._words.stem_ids]] = True
        return np.concatenate([flags, np.array([word in text for word in self._spaceless], bool)])

    def spell(self, columns: Ints, rows: Ints) -> list[str]:
        """Each keyword as these items most often write it."""
        words, width = self._words, len(self._words.stems)
        hits = words.take(rows)
        uses = np.bincount(hits.tokens[hits.fields <= Field.TAG], minlength=len(self._votes))
        spellings = np.flatnonzero(np.isin(words.stem_of, columns))
        votes = (self._votes * (uses + 0.01))[spellings]
        spellings = spellings[np.argsort(votes, kind="stable")]
        best = dict(zip(words.stem_of[spellings].tolist(), spellings.tolist(), strict=True))
        return [
            words.spellings[best[column]] if column < width else self._spaceless[column - width]
            for column in columns.tolist()
        ]


def _spelling_votes(words: Words, uses: Ints, lists: WordLists) -> Floats:
    """What a use of each spelling counts when a keyword is spelt; 0 if it makes no keyword."""
    votes = np.zeros(len(uses))
    numbers = np.flatnonzero((uses > 0) & ~words.is_stop)
    is_common = words.general_frequency[words.stem_of[numbers]] >= COMMON_ADJECTIVE
    spellings = [words.spellings[number] for number in numbers.tolist()]
    classes = np.array(lists.classes_of(map(str.lower, spellings)), np.uint8)
    is_telling = classes <= np.where(is_common, WordClass.NOUN_OR_VERB, WordClass.ADJECTIVE)
    is_telling &= np.fromiter(map(len, spellings), np.intp) > 1
    is_lower = np.fromiter(map(str.islower, spellings), bool)
    votes[numbers] = is_telling * np.where(is_lower, LOWER_CASE_VOTE, 1)
    return votes


def _spaceless_words(words: Words, lists: WordLists) -> tuple[list[str], Ints, Ints]:
    """The Chinese and Japanese words, and for each use its row and its number."""
    is_spaceless = scripts_of(words.spellings) != Script.SPACED
    rows = np.flatnonzero(np.bincount(words.token_rows[is_spaceless[words.tokens]]))
    if not len(rows):
        return [], rows, rows
    terms = Terms(words.take(rows), lists, ())
    phrases = find_phrases(terms, lists)
    examples = phrases.uses.indices[phrases.uses.indptr[:-1]]
    is_word = terms.scripts[terms.tokens[examples]] != Script.SPACED
    kept = np.flatnonzero(is_word & (phrases.forms >= LEAST_FORM))
    uses = phrases.uses[kept]
    spelt = ["".join(terms.text(examples[n], phrases.lengths[n])) for n in kept]
    return spelt, rows[terms.rows[uses.indices]], uses.rows
