"""What is known of words before any library is seen: which can make a name."""

import re
import tomllib
import zlib
from enum import IntEnum

_DEBRIS = re.compile(r"^(?![23]d$)\d|['’]|(?:\d\D*){4}")


class WordClass(IntEnum):
    NAME = 0  # in no dictionary, so most likely a name or a word of another language
    NOUN = 1
    NOUN_OR_VERB = 2
    ADJECTIVE = 3
    OTHER = 4
    VAGUE = 5  # a noun that fits any topic, such as "guide"
    UNFIT = 6  # never part of a name


class Lexicon:
    def __init__(self, lists: bytes) -> None:
        words = tomllib.loads(lists.decode())
        self.topics: list[str] = _entries(words["topics"])
        self.vague_folders = set(_entries(words["vague_folders"]))
        self.linking_words = set(words["linking"].split())
        self.noun_capitalising = set(words["noun_capitalising"].split())
        self.classes = dict.fromkeys(words["vague"].split(), WordClass.VAGUE)
        self.classes |= dict.fromkeys(words["unfit"].split(), WordClass.UNFIT)

    def learn(self, table: bytes) -> None:
        """Add a fitted table, which has a line of words for each class. The lists overrule it."""
        learnt: dict[str, WordClass] = {}
        for kind, line in zip(WordClass, zlib.decompress(table).decode().split("\n"), strict=True):
            learnt |= dict.fromkeys(line.split(), kind)
        self.classes = learnt | self.classes

    def class_of(self, word: str) -> WordClass:
        """For a word in lower case. Numbers, codes and contractions are unfit."""
        if word.endswith("s") and self.classes.get(word[:-1]) == WordClass.VAGUE:
            return WordClass.VAGUE
        if (known := self.classes.get(word)) is not None:
            return known
        return WordClass.NAME if word.isalpha() or not _DEBRIS.search(word) else WordClass.UNFIT


def _entries(text: str) -> list[str]:
    return [entry.strip() for line in text.splitlines() for entry in line.split(",") if entry]
