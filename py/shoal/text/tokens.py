"""What counts as a word, and when two spellings are the same word."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from shoal.language.scripts import SPACELESS, is_spaceless
from shoal.numerics.arrays import Flags

# `\w` leaves out combining marks: accents, Hebrew and Arabic points, and Indic vowels.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_LETTER = rf"[^\W_{SPACELESS}]"
_END = rf"(?!{_LETTER})"

# In a script without spaces, each character is a token. Only `scan` compiles it, which is slow.
WORD = (
    rf"{_LETTER}+(?:"
    rf"(?=[ ,])"  # the usual case, decided early for speed
    rf"|(?<![\w+]\w)(?<=[A-Za-z])(?:\+\+|#{_END})"  # C++, C#, F#
    rf"|\.(?:js|JS|NET|Net){_END}"  # Node.js, ASP.NET
    rf"|(?<=\d)(?:\.\d+)+"  # 3.14, v1.2.3
    rf"|(?:[{_MARKS}]+{_LETTER}*|['’](?<=[^\W\d].){_LETTER}+)*"  # don't
    rf")|[{SPACELESS}]|\.(?<![\w.]\.)(?:NET|Net|net){_END}"
)

_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c2\u064b-\u065f]")
_PLAIN = str.maketrans({"’": "'", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_CLITICS = re.compile(r"^(?:[cdjlmnst]|qu|dell|all|nell|un)['’](?=[aeiouhàâéèêîôœ]..)|['’]s$")


def fold(word: str) -> str:
    """Without case, accents or ligatures."""
    if word.isascii():
        return word.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", word).casefold())
    return unicodedata.normalize("NFC", bare.translate(_PLAIN))


def without_clitics(word: str) -> str:
    """A lower-case word without the possessive of "NASA's" or the article of "l'école"."""
    return _CLITICS.sub("", word) if "'" in word or "’" in word else word


def key_of(spelling: str) -> str:
    """The form under which a word is looked up."""
    if spelling.isascii() and "'" not in spelling:
        return spelling.lower()
    return without_clitics(fold(spelling))


def flag_spaceless(words: Sequence[str]) -> Flags:
    lowest = SPACELESS[0]  # rules out most at once
    return np.fromiter([word >= lowest and is_spaceless(word) for word in words], bool, len(words))
