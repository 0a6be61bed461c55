"""The words and phrases of some items, and how well each would read as a name."""

from dataclasses import dataclass

import numpy as np

from shoal.groups.names.lexicon import Lexicon, WordClass
from shoal.groups.names.terms import Script, Terms
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Field

MOST_WORDS = 3
MOST_CHARACTERS = 10  # in scripts without spaces
CUT_SHARE = 0.8  # a phrase is cut short if this share of its uses go on with the same word

# By WordClass: how well a word does alone, at the end of a phrase, and earlier in one.
ALONE = np.array([1, 1, 1, 0.55, 0.08, 0.02, 0.12, 0])
LAST = np.array([1, 1, 1, 0.5, 0.1, 0.1, 0.6, 0])
EARLIER = np.array([1, 1, 1, 0.8, 0.9, 0.3, 0.8, 0])
BY_LENGTH = (0, 1, 1.3, 1.2)  # a phrase says more than a word, and is rarer
BY_LETTERS = np.array([0, 0.2, 0.8, 1])  # of the first word: 1, 2 or more
PLURAL_FIRST = 0.3  # "features Perl" is a piece of a sentence
SITE_NAME = (0.7, 0.95), (1, 0.1)  # a word's share of uses as a host, and what is left of its form
UNLISTED_WORD = 0.5  # characters that keep together, though no dictionary has them


@dataclass(frozen=True, eq=False)
class Phrases:
    uses: Sparse  # phrases by the tokens at which they start
    lengths: Ints
    forms: Floats  # how well each reads as a name, near 1 for a plain noun


@dataclass(frozen=True, eq=False)
class _Grams:
    """The runs of one length: where each use starts, and which run it is of."""

    starts: Ints
    ids: Ints
    examples: Ints  # for each run, the start of one use
    counts: Ints


def find_phrases(terms: Terms, lexicon: Lexicon) -> Phrases:
    ladder = _grams(terms)
    in_prose = terms.fields != Field.PATH
    starts, ids, lengths, forms = [], [], [], []
    total = 0
    for length, grams in enumerate(ladder, 1):
        is_spaced = terms.scripts[terms.tokens[grams.examples]] == Script.SPACED
        cut = _cut_short(terms, grams, ladder[length], length) if length < len(ladder) else False
        form = np.where(cut, 0.2, 1) * (np.bincount(grams.ids, in_prose[grams.starts]) > 0)
        if is_spaced.any():
            form *= np.where(is_spaced, _spaced_forms(terms, grams, length, lexicon), 1)
        if not is_spaced.all():
            form *= np.where(is_spaced, 1, _spaceless_forms(terms, grams, length, lexicon, form))
        is_fit = form > 0
        starts.append(grams.starts[is_fit[grams.ids]])
        ids.append(total + (np.cumsum(is_fit) - 1)[grams.ids[is_fit[grams.ids]]])
        lengths.append(np.full(is_fit.sum(), length))
        forms.append(form[is_fit])
        total += int(is_fit.sum())
    at = np.concatenate(starts)
    shape = total, len(terms.tokens)
    uses = Sparse.from_entries(terms.weights[at], np.concatenate(ids), at, shape)
    return Phrases(uses, np.concatenate(lengths), np.concatenate(forms))


def _grams(terms: Terms) -> list[_Grams]:
    """Runs of 1, 2, 3... terms. Only a run that recurs is made longer."""
    stream = terms.term_of[terms.tokens]
    goes_on = np.append(terms.joined, False)
    is_spaced = terms.scripts[terms.tokens] == Script.SPACED
    least = 1 if terms.is_small else 2
    starts = np.flatnonzero(terms.classes[terms.tokens] != WordClass.UNFIT)
    codes = stream[starts].astype(np.int64)
    ladder: list[_Grams] = []
    for length in range(1, MOST_CHARACTERS + 1):
        _, first, ids, counts = np.unique(codes, True, True, True)
        ladder.append(_Grams(starts, ids, starts[first], counts))
        grows = goes_on[starts + length] & (counts[ids] >= least)
        grows &= ~is_spaced[starts] | (length < MOST_WORDS)
        if not grows.any():
            break
        starts = starts[grows]
        codes = ids[grows].astype(np.int64) * len(terms.spellings) + stream[starts + length]
    return ladder


def _cut_short(terms: Terms, grams: _Grams, longer: _Grams, length: int) -> Flags:
    """Which runs nearly always have the same word before them, or the same after: "Los", "Kong"."""
    id_at = np.full(len(terms.tokens), -1)
    id_at[grams.starts] = grams.ids
    ends_well = terms.classes[terms.tokens[longer.examples + length]] != WordClass.UNFIT
    whole = ends_well & (longer.counts > 1)
    cut = np.zeros(len(grams.counts), bool)
    for step in (0, 1):
        inner = id_at[longer.examples + step]
        cut[inner[whole & (inner >= 0) & (longer.counts >= CUT_SHARE * grams.counts[inner])]] = True
    return cut


def _spaced_forms(terms: Terms, grams: _Grams, length: int, lexicon: Lexicon) -> Floats:
    places = np.minimum(grams.examples[:, None] + np.arange(length), len(terms.tokens) - 1)
    classes = terms.classes[terms.tokens[places]]
    earlier = EARLIER[classes[:, :-1]]
    if length > 1:  # the "New" of "New York" is part of a name
        is_lower, tells = terms.is_lower[grams.starts], terms.case_tells[grams.starts]
        is_name = np.bincount(grams.ids, tells & ~is_lower) > np.bincount(
            grams.ids, tells & is_lower
        )
        earlier[is_name, 0] = 1
    if length == MOST_WORDS:
        earlier[:, 1] += 0.6 * terms.among(lexicon.linking_words)[places[:, 1]]
    form: Floats = earlier.prod(axis=1) * (ALONE if length == 1 else LAST)[classes[:, -1]]
    first = terms.tokens[grams.examples]
    letters = np.fromiter(map(len, terms.spellings), np.intp)[first]
    form *= BY_LETTERS[np.minimum(letters, 3)] * np.interp(terms.site_shares[first], *SITE_NAME)
    if length > 1:
        is_plural = np.array(
            [word[-1] == "s" != word[-2:-1] and word.islower() for word in terms.spellings]
        )
        form *= np.where(is_plural[first] & (classes[:, 0] != WordClass.NAME), PLURAL_FIRST, 1)
        form *= np.where(grams.counts > 1, BY_LENGTH[min(length, MOST_WORDS)], 0.8)
    is_no_noun = terms.is_lower & terms.in_rows_with(terms.among(lexicon.noun_capitalising))
    is_no_noun &= terms.fields <= Field.TEXT
    form *= 1 - 0.9 * np.bincount(grams.ids, is_no_noun[grams.starts + length - 1]) / grams.counts
    return form


def _spaceless_forms(
    terms: Terms, grams: _Grams, length: int, lexicon: Lexicon, so_far: Floats
) -> Floats:
    """Japanese words show by a change of script, and Chinese ones are looked up."""
    scripts = terms.scripts[terms.tokens]
    stands_alone = (
        ~terms.joined[grams.starts] & ~np.append(terms.joined, False)[grams.starts + length]
    )
    alone_share = np.bincount(grams.ids, stands_alone) / grams.counts
    script = scripts[grams.examples]
    is_japanese = terms.in_rows_with(np.isin(scripts, (Script.HIRAGANA, Script.KATAKANA)))
    by_script = is_japanese[grams.examples] | (script == Script.THAI)
    form: Floats = np.where(by_script & (script != Script.HIRAGANA), np.sqrt(alone_share), 0)
    if length == 1:
        return np.where(script == Script.HAN, 0.2 * form, 0)
    ends_well = terms.classes[terms.tokens[grams.examples + length - 1]] != WordClass.UNFIT
    for n in np.flatnonzero((script == Script.HAN) & ends_well & (length <= 6)).tolist():
        word = "".join(terms.text(grams.examples[n], length))
        if (known := lexicon.classes.get(word)) is not None:
            form[n] = max(ALONE[known], form[n] * (known < WordClass.VAGUE))
        elif not by_script[n] and grams.counts[n] > 1 and so_far[n] == 1:
            form[n] = _compound_form(word, lexicon)
    return form


def _compound_form(word: str, lexicon: Lexicon) -> float:
    """Two listed words make a phrase. One listed word and a stray character make nothing."""
    parts = [(word[:n], word[n:]) for n in range(1, len(word))]
    for first, last in parts:
        if first in lexicon.classes and last in lexicon.classes:
            return float(EARLIER[lexicon.classes[first]] * LAST[lexicon.classes[last]])
    is_stray = any(len(part) > 1 and part in lexicon.classes for pair in parts for part in pair)
    return 0 if is_stray or len(word) > 3 else UNLISTED_WORD
