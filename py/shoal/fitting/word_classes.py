"""Write the tables that tell nouns from other words, which group names are chosen by.

Usage: python -m shoal.fitting.word_classes WORDNET_FOLDER JIEBA_DICT OPENCC_CHARACTERS TEXT

They are WordNet 3.0's `dict` folder, jieba's `dict.txt` and OpenCC's `STCharacters.txt`, and any
gzipped English text, which shows the nouns that are often plural.
"""

import gzip
import re
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from shoal.groups.names.word_lists import WordClass, plural
from shoal.site.paths import STATIC
from shoal.text.dictionary import Dictionary

DATA = STATIC / "data"

PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}  # by a sense key's digit
ENDINGS = {
    "noun": [("s", ""), ("es", ""), ("ies", "y")],
    "verb": [("s", ""), ("es", ""), ("ies", "y")]
    + [(ending, base) for ending in ("ed", "ing") for base in ("", "e")],
    "adj": [(ending, base) for ending in ("er", "est") for base in ("", "e")],
    "adv": [],
}
INFLECTED_VERB = 0.25  # share of a verb's uses that each of its inflected forms is taken to have
NOUN_SHARE, EITHER_SHARE = 0.45, 0.12
EVERYDAY_USES = 25  # "debugging" can be a topic, but "including" is too common a verb
LEAST_PLURALS, PLURAL_SHARE = 5, 0.2

CHINESE_NOUNS = {"n", "nr", "nrt", "nrfg", "ns", "nt", "nz", "vn", "j", "l"}
LEAST_CHINESE_COUNT = {True: 40, False: 150}  # for nouns, and for other words


def english(folder: Path, text: str) -> Iterator[tuple[str, WordClass]]:
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by part, then by lemma
    irregular: dict[str, dict[str, list[str]]] = {}
    for part in ENDINGS:
        for cells in _rows(folder / f"data.{part}"):
            lemmas = cells[4 : 4 + 2 * int(cells[3], 16) : 2]  # names keep their capitals here
            lemmas = [lemma.lower() for lemma in lemmas] if part == "adj" else lemmas
            uses[part].update(lemma.partition("(")[0] for lemma in lemmas)
        irregular[part] = {word: bases for word, *bases in _rows(folder / f"{part}.exc")}
    for key, _, count in _rows(folder / "cntlist.rev"):
        lemma, _, sense = key.partition("%")
        if lemma in uses[PARTS[sense[0]]]:
            uses[PARTS[sense[0]]][lemma] += int(count)
    written = Counter(re.findall(r"[a-z]+", text.lower()))
    for word in Dictionary((DATA / "dictionary.bin").read_bytes()).stems:
        weights = {}
        for part, endings in ENDINGS.items():
            bases = {word.removesuffix(end) + base for end, base in endings if word.endswith(end)}
            inflected = sum(uses[part][b] for b in bases.union(irregular[part].get(word, ())))
            weights[part] = uses[part][word] + inflected * (1 if part == "noun" else INFLECTED_VERB)
        if total := sum(weights.values()):
            kind, plurals = _english_class(word, weights, total), written[plural(word)]
            is_counted = plurals >= max(LEAST_PLURALS, PLURAL_SHARE * (plurals + written[word]))
            yield word, WordClass.COUNTED if is_counted and kind == WordClass.NOUN else kind


def _english_class(word: str, weights: dict[str, float], total: float) -> WordClass:
    if weights["noun"] >= NOUN_SHARE * total:
        return WordClass.NOUN
    if weights["adj"] >= max(weights["verb"], weights["adv"]) and not word.endswith("ing"):
        return WordClass.ADJECTIVE
    if weights["noun"] >= EITHER_SHARE * total or (word.endswith("ing") and total < EVERYDAY_USES):
        return WordClass.NOUN_OR_VERB
    return WordClass.OTHER


def chinese(dictionary: Path, characters: Path) -> Iterator[tuple[str, WordClass]]:
    traditional = str.maketrans({simple: forms[0] for simple, *forms in _rows(characters)})
    for word, count, part in _rows(dictionary):
        is_noun = part in CHINESE_NOUNS
        if 2 <= len(word) <= 4 and int(count) >= LEAST_CHINESE_COUNT[is_noun]:
            other = WordClass.NOUN_OR_VERB if part == "v" else WordClass.OTHER
            for form in (word, word.translate(traditional)):
                yield form, WordClass.NOUN if is_noun else other


def write(name: str, classes: dict[str, WordClass]) -> None:
    lines = (" ".join(sorted(w for w in classes if classes[w] == kind)) for kind in WordClass)
    (DATA / name).write_bytes(zlib.compress("\n".join(lines).encode(), 9))


def _rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]  # the licence is indented


if __name__ == "__main__":
    wordnet, jieba, opencc, text = map(Path, sys.argv[1:])
    write(
        "word-classes-english.bin",
        dict(english(wordnet, gzip.decompress(text.read_bytes()).decode())),
    )
    write("word-classes-chinese.bin", dict(chinese(jieba, opencc)))
