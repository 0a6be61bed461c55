"""A query's words, as the library has them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from shoal.model.items import Item
from shoal.numerics.arrays import Floats
from shoal.text.scan import scan_texts
from shoal.text.search.matching import Matcher, with_letters
from shoal.text.tokens import is_spaceless

STOP_WEIGHT = 0.1  # for a stop word, or one character of a Chinese word: it only breaks ties
SHORTEST_PART = 4  # letters that an unknown word needs, to be looked for inside others
MOST_TERMS = 64  # of a pasted paragraph
MOST_LITERALS = 3  # each takes a pass over all items' text
_ADDRESS = re.compile(r"\w[./]\w")


@dataclass(frozen=True, eq=False)
class Term:
    frequencies: Floats  # by item
    spellings: Sequence[str]
    weight: float = 1


def query_terms(
    texts: Sequence[str], matcher: Matcher, items: Sequence[Item], stem: Callable[[str], str]
) -> list[Term]:
    """The last word may be half typed, so it is completed unless it is a word already."""
    words = matcher.words
    sought: dict[tuple[int, ...], float] = {}
    literals = []
    scan = scan_texts(texts)
    last = scan.tokens[-1] if len(scan.tokens) else None
    paired = set("".join(scan.terms[len(scan.keys) :]))
    for number, term in enumerate(scan.terms[:MOST_TERMS]):
        is_pair = number >= len(scan.keys)
        known = words.stem_ids.get(term if is_pair else stem(scan.spellings[number]))
        stems = [] if known is None or not words.counts.column_lengths[known] else [known]
        is_whole = is_spaceless(term) or (stems and words.general_frequency[stems[0]] > 0)
        if number == last and not is_whole:
            stems = sorted({*stems, *matcher.completions(term)})
        if not stems and len(term) >= SHORTEST_PART:
            literals.append(term)
        is_faint = term in paired or (len(stems) == 1 and words.is_stop_stem[stems[0]])
        sought[tuple(stems)] = max(sought.get(tuple(stems), 0), STOP_WEIGHT if is_faint else 1)
    worded = set(scan.rows.tolist())
    literals += [
        text for row, text in enumerate(texts) if row not in worded or _ADDRESS.search(text)
    ]
    heaviest = max(sought.values(), default=1)
    terms = [
        Term(matcher.frequencies(list(stems)), _marks(matcher, stems), weight / heaviest)
        for stems, weight in sought.items()
        if stems
    ]
    terms += [Term(1.0 * with_letters(items, text), [text]) for text in literals[-MOST_LITERALS:]]
    return [term for term in terms if term.frequencies.any()]


def _marks(matcher: Matcher, stems: Sequence[int]) -> list[str]:
    """No spelling has the stem of a pair of characters, so the pair stands for itself."""
    return matcher.spellings(stems) or [matcher.words.stems[stems[0]]]
