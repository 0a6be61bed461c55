"""Stop words and stemmers, and which language each text is in."""

import re
import tomllib
from collections.abc import Callable, Container, Iterable
from functools import cache
from importlib import import_module

import numpy as np

from shoal.language.scripts import HAN, HIRAGANA, KATAKANA
from shoal.numerics.arrays import Flags, Floats, Ints
from shoal.numerics.words import Field
from shoal.text.scan import Scan
from shoal.text.tokens import key_of

ENGLISH = 0  # the first list in the file
# Snowball leaves an English word as it is unless it ends in one of these, and stemming is slow.
SUFFIX_ENDS = (
    *"eisy",
    "al",
    "ll",
    "ful",
    "ed",
    "er",
    "ator",
    "ic",
    "ing",
    "ion",
    "ism",
    "ant",
    "ent",
    "ogist",
)
UNSTEMMED = ("chinese", "japanese")
# A text's own stop words count 1 each. The library's main language counts a little more than
# one, since short words such as "die", "per" and "do" are words of several languages.
LIBRARY_VOTE = 1.2
# Many titles have no stop word. One with this share of its words in the dictionary is English.
DICTIONARY_SHARE, DICTIONARY_VOTE = 0.75, 1.5
# A word's script counts too. Japanese mixes kana with Han characters, so kana must outweigh them.
SCRIPT_VOTES = (
    (re.compile("[\u0400-\u04ff]"), "russian", 1.0),
    (re.compile(f"[{HIRAGANA}{KATAKANA}]"), "japanese", 3.0),
    (re.compile(f"[{HAN}]"), "chinese", 0.7),
    (re.compile(f"[{HAN}]"), "japanese", 0.65),
)
# A language is one of the library's with 1% of the rows, and five rows or else a tenth of them.
SPOKEN_SHARE, SPOKEN_ROWS, SURE_SHARE = 0.01, 5, 0.1


class Languages:
    def __init__(self, stop_lists: bytes, english_words: Container[str]) -> None:
        self._english_words = english_words
        lists = tomllib.loads(stop_lists.decode())
        web = lists.pop("web").split()
        self.names: list[str] = list(lists)
        self._stop_words = [set(map(key_of, words.split())) for words in lists.values()]
        self._always_stop = self._stop_words[ENGLISH].union(
            web, *(self._stop_words[self.names.index(name)] for name in UNSTEMMED)
        )
        self._voters = set[str]().union(*self._stop_words)

    def is_stop(self, key: str, language: int) -> bool:
        return key in self._always_stop or key in self._stop_words[language]

    def stop_words(self, languages: Iterable[int]) -> set[str]:
        return self._always_stop.union(*(self._stop_words[language] for language in languages))

    def stem(self, word: str, language: int) -> str:
        """The stem of a lower-case word. A word in another script goes by that script."""
        name = self.names[language]
        if "\u0400" <= word[0] <= "\u04ff":
            name = "russian"
        elif "\u0370" <= word[0] <= "\u03ff":
            name = "greek"
        elif "\u0600" <= word[0] <= "\u06ff":
            name = "arabic"
        elif word[0] > "\u024f" or not word.isalpha():
            return word
        elif name in (*UNSTEMMED, "russian"):
            name = "english"
        is_bare = name == "english" and not word.endswith(SUFFIX_ENDS)
        return word if is_bare else _stemmer(name)(word)

    def votes(self, scan: Scan) -> Floats:
        """For each row and language, how much the row's words and script speak for it."""
        voters = [n for n, key in enumerate(scan.keys) if key in self._voters or key >= "\u0400"]
        ballots = np.zeros((len(voters), len(self.names)), np.float32)
        for ballot, key in zip(ballots, (scan.keys[n] for n in voters), strict=True):
            if key in self._voters:
                ballot[:] = [key in words for words in self._stop_words]
            for script, name, vote in SCRIPT_VOTES:
                if script.match(key):
                    ballot[self.names.index(name)] += vote
        columns = np.full(len(scan.terms), -1)
        columns[voters] = np.arange(len(voters))
        in_prose = (scan.fields <= Field.TEXT).astype(np.float32)
        votes = scan.bag(in_prose, columns, len(voters)) @ ballots
        votes[:, ENGLISH] += DICTIONARY_VOTE * self._is_in_english_words(scan, in_prose)
        return votes

    def _is_in_english_words(self, scan: Scan, weights: Floats) -> Flags:
        english, keys = self._english_words, scan.keys
        known, words = (
            np.bincount(scan.rows, weights * np.array(flags, bool)[scan.tokens], scan.height)
            for flags in ([key in english for key in keys], [key.isalpha() for key in keys])
        )
        return known > DICTIONARY_SHARE * words

    def of_rows(self, votes: Floats, shares: Floats) -> Ints:
        """The library has a vote too, but not for a language whose script the row lacks."""
        has_own_script = np.isin(self.names, [name for _, name, _ in SCRIPT_VOTES])
        is_possible = (votes > 0) | ~has_own_script
        languages: Ints = (votes + LIBRARY_VOTE * shares * is_possible).argmax(axis=1)
        return languages


def language_shares(votes: Floats) -> Floats:
    """The share of rows that each language wins. English wins where there is no vote."""
    totals = votes.sum(axis=0)
    winners = (votes + totals / (2 * totals.sum() + 1)).argmax(axis=1)[votes.any(axis=1)]
    wins = np.bincount(np.append(winners, ENGLISH), minlength=votes.shape[1])
    shares: Floats = wins / wins.sum()
    return shares


def spoken_languages(languages: Ints) -> list[int]:
    """English, whose words turn up everywhere, and the languages of more than a few rows."""
    total = len(languages)
    least = max(1, SPOKEN_SHARE * total, min(SPOKEN_ROWS, SURE_SHARE * total))
    return sorted({ENGLISH, *np.flatnonzero(np.bincount(languages) >= least).tolist()})


@cache
def _stemmer(name: str) -> Callable[[str], str]:
    stem: Callable[[str], str] = import_module("snowballstemmer").stemmer(name).stemWord
    return stem
