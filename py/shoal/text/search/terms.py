"""A query's words, as the library has them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from shoal.language.scripts import HAN, KATAKANA, is_spaceless
from shoal.numerics.arrays import Flags, Floats
from shoal.numerics.words import Words
from shoal.text.encoder import Encoder
from shoal.text.languages import ENGLISH
from shoal.text.scan import scan_query
from shoal.text.search.matching import Matcher, among
from shoal.text.search.slips import meant_by
from shoal.text.search.synonyms import Synonyms
from shoal.text.tokens import key_of

FAINT = 0.1  # the weight of a stop word, or of a piece of a Chinese word: it only breaks ties
SHORTEST_START = 2  # letters from which a word is completed
SHORTEST_PART = 4  # letters from which an unknown word is looked for inside others
MOST_TERMS = 64  # of a pasted paragraph
MOST_LITERALS = 3  # each takes a pass over all items' text

_ADDRESS = re.compile(r"\w[./]\w")
_HAN = f"[{HAN}]"
# Other Chinese and Japanese is sought by pairs of characters, but these are most likely one word.
_KATAKANA_WORD = re.compile(f"[{KATAKANA}]{{3,}}")
_HAN_WORD = re.compile(f"(?<!{_HAN}){_HAN}{{3}}(?!{_HAN})")

Holding = Callable[[str], Flags]  # the items that hold a string, be it inside a word


@dataclass(frozen=True, eq=False)
class Term:
    frequencies: Floats  # by item
    with_synonyms: Floats
    spellings: Sequence[str]
    weight: float = 1


class TermFinder:
    def __init__(self, words: Words, encoder: Encoder) -> None:
        self.matcher = Matcher(words)
        self._words, self._encoder = words, encoder
        keys = [key for key in self.matcher.spellings_by_key if len(key) > 2]
        self._synonyms = Synonyms(encoder.space.tables.values(), keys)

    def terms(self, texts: Sequence[str], holding: Holding, *, loosely: bool) -> list[Term]:
        """Those that some item has. Loosely, synonyms count and the last word is completed."""
        scan, joined = scan_query(*texts), " ".join(texts)
        wholes = {w: self.matcher.with_phrase(w) for w in _HAN_WORD.findall(joined)[:MOST_TERMS]}
        wholes = {word: holders for word, holders in wholes.items() if holders.any()}
        wholes |= {
            w: self.matcher.with_phrase(w) for w in _KATAKANA_WORD.findall(joined)[:MOST_TERMS]
        }
        pairs = scan.terms[len(scan.keys) :]
        pieces = {*"".join(pairs), *(pair for pair in pairs for word in wholes if pair in word)}
        worded = set(scan.rows.tolist())
        literals = [
            text for n, text in enumerate(texts) if n not in worded or _ADDRESS.search(text)
        ]
        sought: dict[tuple[int, ...] | str, tuple[list[int], list[str], bool]] = {}
        for number, key in enumerate(scan.terms[:MOST_TERMS]):
            stems = self._stems(key if number >= len(scan.keys) else scan.spellings[number])
            is_faint = key in pieces or self._is_stop(key)
            if loosely and number == scan.tokens[-1] and self._may_go_on(key, stems):
                stems = sorted({*stems, *self.matcher.completions(key)})
            if not stems and len(key) >= SHORTEST_PART:
                literals.append(key)
            synonyms = self._synonyms.of(key) if loosely and not is_faint else []
            sought[tuple(stems) or key] = stems, synonyms, is_faint
        has_weighty = wholes or not all(is_faint for _, _, is_faint in sought.values())
        terms = [
            self._term(stems, synonyms, FAINT if is_faint and has_weighty else 1)  # "the who"
            for stems, synonyms, is_faint in sought.values()
            if stems or synonyms
        ]
        wholes |= {text: holding(text) for text in literals[:MOST_LITERALS]}
        return terms + [Term(1.0 * h, 1.0 * h, [text]) for text, h in wholes.items() if h.any()]

    def unmatched(self, texts: Sequence[str], holding: Holding) -> Iterator[str]:
        """The words, as typed, that `terms` loosely finds in no item."""
        scan = scan_query(*(text for text in texts if not _ADDRESS.search(text)))
        parts_left = MOST_LITERALS
        for number, key in enumerate(scan.keys[:MOST_TERMS]):
            if is_spaceless(key) or self._stems(scan.spellings[number]) or self._is_stop(key):
                continue
            is_begun = number == scan.tokens[-1] and self.matcher.completions(key)
            if is_begun or self._synonyms.of(key):
                continue
            parts_left -= 1
            if len(key) < SHORTEST_PART or parts_left < 0 or not holding(key).any():
                yield scan.spellings[number]

    def is_real(self, word: str) -> bool:
        """Whether it is a word of some language, and so most likely meant as typed."""
        return self._encoder.vocabulary.knows(key := key_of(word)) or self._synonyms.knows(key)

    def meant_by(self, word: str) -> str | None:
        def holders(key: str) -> int:
            return int(np.count_nonzero(self.matcher.uses(self.matcher.spellings_by_key[key])))

        key = meant_by(key_of(word), self.matcher.spellings_by_key, holders)
        return key and self._words.spellings[self.matcher.spellings_by_key[key][0]].lower()

    def telling(self, texts: Sequence[str]) -> str:
        """The real words among these. Any letters get some vector, so only they may be embedded."""
        return " ".join(
            key
            for key in scan_query(*texts).terms
            if (self._synonyms.knows(key) or (self._stems(key) and not is_spaceless(key)))
            and len(key) > 1
            and not self._is_stop(key)
        )

    def _stems(self, word: str) -> list[int]:
        """The word's stem and those of its namesakes, if some item has them."""
        words = self._words
        stem = words.stem_ids.get(
            word if is_spaceless(word) else self._encoder.vocabulary.stem(word)
        )
        stems = {stem, *words.stem_of[self.matcher.namesakes(key_of(word))].tolist()}
        return sorted(n for n in stems if n is not None and words.counts.column_lengths[n])

    def _is_stop(self, key: str) -> bool:
        if spellings := self.matcher.spellings_by_key.get(key):
            return bool(self._words.is_stop[spellings[0]])
        return self._encoder.lexicon.languages.is_stop(key, ENGLISH)

    def _may_go_on(self, key: str, stems: list[int]) -> bool:
        is_word = is_spaceless(key) or (stems and self._synonyms.knows(key))
        return not is_word and len(key) >= SHORTEST_START

    def _term(self, stems: list[int], synonyms: list[str], weight: float) -> Term:
        """A synonym counts only as it is spelt: "tunes" is music, but "tuning" is not."""
        matcher, words = self.matcher, self._words
        own = np.flatnonzero(among(words.stem_of, stems)).tolist()
        others = sorted({n for key in synonyms for n in matcher.spellings_by_key[key]} - set(own))
        frequencies = matcher.frequencies(stems)
        loose = frequencies + matcher.uses(others) if others else frequencies
        # No spelling has the stem of a pair of characters, so the pair stands for itself.
        spellings = [words.spellings[n] for n in own] or [words.stems[stem] for stem in stems]
        spellings += [words.spellings[n] for n in others]
        return Term(frequencies, loose, spellings, weight)
