"""A query's words, as the library has them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from shoal.model.items import Item
from shoal.numerics.arrays import Floats
from shoal.text.scan import scan_texts
from shoal.text.search.matching import Matcher, with_letters
from shoal.text.tokens import is_spaceless

FAINT = 0.1  # the weight of a stop word, or of a piece of a Chinese word: it only breaks ties
SHORTEST_START = 2  # letters from which a word is completed
SHORTEST_PART = 4  # letters from which an unknown word is looked for inside others
MOST_TERMS = 64  # of a pasted paragraph
MOST_LITERALS = 3  # each takes a pass over all items' text

_ADDRESS = re.compile(r"\w[./]\w")
# Other Chinese and Japanese is sought by pairs of characters, but these are most likely one word.
_ONE_WORD = re.compile(
    "[\u30a1-\u30fc]{3,}|(?<![\u3400-\u9fff])[\u3400-\u9fff]{3}(?![\u3400-\u9fff])"
)


@dataclass(frozen=True, eq=False)
class Term:
    frequencies: Floats  # by item
    spellings: Sequence[str]
    weight: float = 1


def query_terms(
    texts: Sequence[str], matcher: Matcher, items: Sequence[Item], stem: Callable[[str], str]
) -> list[Term]:
    """The terms that some item has. The last word may be half typed, and is then completed."""
    words, scan = matcher.words, scan_texts(texts)
    wholes = [
        Term(1.0 * matcher.with_phrase(word), [word])
        for word in _ONE_WORD.findall(" ".join(texts))[:MOST_TERMS]
    ]
    wholes = [term for term in wholes if term.frequencies.any() or term.spellings[0] < "\u3400"]
    pairs = scan.terms[len(scan.keys) :]
    pieces = {*"".join(pairs), *(p for p in pairs for term in wholes if p in term.spellings[0])}
    worded = set(scan.rows.tolist())
    literals = [text for n, text in enumerate(texts) if n not in worded or _ADDRESS.search(text)]
    weights: dict[tuple[int, ...], float] = {}  # by stems; an unknown word has none
    for number, term in enumerate(scan.terms[:MOST_TERMS]):
        known = words.stem_ids.get(term if is_spaceless(term) else stem(scan.spellings[number]))
        stems = [] if known is None or not words.counts.column_lengths[known] else [known]
        is_word = is_spaceless(term) or (stems and words.general_frequency[stems[0]] > 0)
        if number == scan.tokens[-1] and not is_word and len(term) >= SHORTEST_START:
            stems = sorted({*stems, *matcher.completions(term)})
        if not stems and len(term) >= SHORTEST_PART:
            literals.append(term)
        is_faint = term in pieces or (len(stems) == 1 and words.is_stop_stem[stems[0]])
        weights[tuple(stems)] = max(weights.get(tuple(stems), 0), FAINT if is_faint else 1)
    heaviest = 1 if wholes else max(weights.values(), default=1)  # "the who" has only stop words
    terms = [
        *wholes,
        *(
            Term(matcher.frequencies(list(stems)), _marks(matcher, stems), weight / heaviest)
            for stems, weight in weights.items()
            if stems
        ),
        *(Term(1.0 * with_letters(items, text), [text]) for text in literals[:MOST_LITERALS]),
    ]
    return [term for term in terms if term.frequencies.any()]


def _marks(matcher: Matcher, stems: Sequence[int]) -> list[str]:
    """No spelling has the stem of a pair of characters, so the pair stands for itself."""
    return matcher.spellings(stems) or [matcher.words.stems[stems[0]]]
