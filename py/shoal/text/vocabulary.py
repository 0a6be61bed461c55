"""The spellings and stems of a library, numbered as they are met."""

from itertools import count

import numpy as np

from shoal.numerics.arrays import Ints, looked_up, numbered, offsets_of
from shoal.numerics.words import Words
from shoal.text.dictionary import Dictionary
from shoal.text.languages import ENGLISH, Languages
from shoal.text.scan import Scan
from shoal.text.tokens import fold, key_of, without_clitics


class Vocabulary:
    """It only grows, so that numbers once given hold. A word keeps the stem it first got."""

    def __init__(self, dictionary: Dictionary, languages: Languages) -> None:
        self._dictionary = dictionary
        self._languages = languages
        self._spoken = {ENGLISH}
        self._spelling_ids: dict[str, int] = {}
        self._stem_of: list[int] = []
        self._is_stop: list[bool] = []
        self._stem_ids: dict[str, int] = {}
        self._frequencies: list[float] = []
        self._stem_of_key: dict[str, str] = {}

    def knows(self, key: str) -> bool:
        return key in self._dictionary.stems or key in self._stem_of_key

    def stem(self, spelling: str) -> str:
        """The stem that the library has for a word, in whichever of its languages."""
        key = key_of(spelling)
        if known := self._stem_of_key.get(key):
            return known
        stems = [self._stem_in(spelling, key, language) for language in sorted(self._spoken)]
        return next((stem for stem in stems if stem in self._stem_ids), stems[0])

    def index(self, scan: Scan, row_languages: Ints) -> Words:
        """The scan in this vocabulary's numbers, after learning its new words."""
        self._learn(scan, row_languages)
        numbers = looked_up(scan.spellings, self._spelling_ids)
        stem_of, is_stop = np.array(self._stem_of, np.int32), np.array(self._is_stop, bool)
        pairs = np.array(self._numbers_of(scan.terms[len(scan.keys) :]), np.int32)
        width = len(self._stem_ids)
        ones = np.ones(len(scan.tokens), np.float32)
        stop_uses, uses = (np.bincount(of, minlength=width) for of in (stem_of[is_stop], stem_of))
        return Words(
            offsets=offsets_of(np.bincount(scan.rows, minlength=scan.height)),
            tokens=numbers[scan.tokens],
            fields=scan.fields,
            joined=scan.joined,
            counts=scan.bag(ones, np.concatenate([stem_of[numbers], pairs]), width),
            languages=row_languages,
            spellings=list(self._spelling_ids),
            stem_of=stem_of,
            is_stop=is_stop,
            stems=list(self._stem_ids),
            stem_ids=self._stem_ids.copy(),
            is_stop_stem=(stop_uses > 0) & (stop_uses == uses),
            general_frequency=np.array(self._frequencies, np.float32),
        )

    def _learn(self, scan: Scan, row_languages: Ints) -> None:
        languages = _key_languages(scan, row_languages, len(self._languages.names))
        self._spoken.update(languages)
        spelling_ids, stem_of_key = self._spelling_ids, self._stem_of_key
        is_stop, stems = self._languages.is_stop, []
        for spelling, key, language in zip(scan.spellings, scan.keys, languages, strict=True):
            if spelling not in spelling_ids:
                spelling_ids[spelling] = len(spelling_ids)
                if key not in stem_of_key:
                    stem_of_key[key] = self._stem_in(spelling, key, language)
                stems.append(stem_of_key[key])
                self._is_stop.append(is_stop(key, language))
        self._stem_of += self._numbers_of(stems)

    def _stem_in(self, spelling: str, key: str, language: int) -> str:
        if language == ENGLISH and (stem := self._dictionary.stems.get(key)):
            return stem
        word = key if language == ENGLISH else without_clitics(spelling.lower())
        return word and fold(self._languages.stem(word, language))

    def _numbers_of(self, stems: list[str]) -> list[int]:
        ids = self._stem_ids
        new = [stem for stem in dict.fromkeys(stems) if stem not in ids]
        ids.update(zip(new, count(len(ids)), strict=False))
        self._frequencies += self._dictionary.frequencies(new)
        return [ids[stem] for stem in stems]


def _key_languages(scan: Scan, row_languages: Ints, width: int) -> list[int]:
    """For each spelling, the language in which its key is used most."""
    key_ids = numbered(scan.keys)
    places = key_ids[scan.tokens] * width + row_languages[scan.rows]
    uses = np.bincount(places, minlength=len(key_ids) * width).reshape(-1, width)
    languages: list[int] = uses.argmax(axis=1)[key_ids].tolist()
    return languages
