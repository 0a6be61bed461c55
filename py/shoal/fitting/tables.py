"""The command that fits the dictionary and the word tables."""

import argparse
from pathlib import Path

from shoal.fitting.english import fit_english
from shoal.fitting.foreign import fit_foreign
from shoal.fitting.packing import pack_table
from shoal.fitting.training import TrainingText
from shoal.text.lexicon import TABLED
from shoal.text.table import WordTable


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=TABLED, help="english first: the others build on it")
    parser.add_argument("source", type=Path, help="a text file for English, else a spaCy pipeline")
    parser.add_argument("--data", type=Path, default=Path("static/data"))
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "shoal-fitting")
    options = parser.parse_args()
    tables = options.data / "tables"
    if options.language == "english":
        text = TrainingText(options.source.read_text("utf-8").removesuffix("\n").split("\n"))
        (options.data / "dictionary.bin").write_bytes(text.dictionary())
        rows, vectors = text.rows, fit_english(text, options.cache)
    else:
        english = WordTable((tables / "english.bin").read_bytes())
        rows, vectors = fit_foreign(options.language, options.source, english)
    (tables / f"{options.language}.bin").write_bytes(pack_table(rows, vectors))


if __name__ == "__main__":
    main()
