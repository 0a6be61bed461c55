"""What is known of words before any library is seen: which can make a name."""

import re
import tomllib
import zlib
from collections.abc import Iterable
from enum import IntEnum

_DEBRIS = re.compile(r"^(?![23]d$)\d|['’]|(?:\d\D*){4}")


class WordClass(IntEnum):
    NAME = 0  # in no dictionary, so most likely a name or a word of another language
    NOUN = 1
    COUNTED = 2  # a noun that is often in the plural
    NOUN_OR_VERB = 3
    ADJECTIVE = 4
    OTHER = 5
    VAGUE = 6  # a noun that fits any topic, such as "guide"
    UNFIT = 7  # never part of a name


class WordLists:
    def __init__(self, toml: bytes, familiar: bytes = b"") -> None:
        words = tomllib.loads(toml.decode())
        self._familiar = {name.lower(): name for name in familiar.decode().splitlines()}
        self._last_resorts: dict[str, str] = words["last_resort"]
        self.linking_words = set(words["linking"].split())
        self.noun_capitalising = set(words["noun_capitalising"].split())
        vague = (word + ending for word in words["vague"].split() for ending in ("", "s"))
        self.classes: dict[str, int] = dict.fromkeys(vague, WordClass.VAGUE)
        self.classes |= dict.fromkeys(words["weak"].split(), WordClass.OTHER)
        self.classes |= dict.fromkeys(words["unfit"].split(), WordClass.UNFIT)

    def learn(self, table: bytes) -> None:
        """Add a fitted table, which has a line of words for each class. The lists overrule it."""
        learnt: dict[str, int] = {}
        for kind, line in zip(WordClass, zlib.decompress(table).decode().split("\n"), strict=True):
            learnt |= dict.fromkeys(line.split(), int(kind))
        self.classes = learnt | self.classes

    def familiar(self, text: str) -> str:
        """A heading that people use with these words in lower case, if there is one."""
        return self._familiar.get(text) or self._familiar.get(plural(text), "")

    def as_heading(self, text: str) -> str:
        """A noun in the plural if only that is a familiar heading: "Generators"."""
        key = text.lower()
        return plural(text) if key not in self._familiar and plural(key) in self._familiar else text

    def last_resort(self, language: str) -> str:
        return self._last_resorts.get(language, self._last_resorts["english"])

    def classes_of(self, words: Iterable[str]) -> list[int]:
        """For words in lower case. Numbers, codes and contractions are unfit."""
        known, name, unfit = self.classes.get, int(WordClass.NAME), int(WordClass.UNFIT)
        return [known(w, name if w.isalpha() or not _DEBRIS.search(w) else unfit) for w in words]

    def class_of(self, word: str) -> int:
        return self.classes_of([word])[0]


def plural(noun: str) -> str:
    if noun[-1:] == "y" and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
