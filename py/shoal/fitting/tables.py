"""The command that fits the dictionary, the word tables and the list of sites."""

import argparse
from pathlib import Path

from shoal.fitting.english import fit_english
from shoal.fitting.foreign import fit_foreign
from shoal.fitting.headed import fit_headed
from shoal.fitting.knowledge import read_knowledge
from shoal.fitting.packing import pack_table
from shoal.fitting.sites import fit_sites
from shoal.fitting.training import TrainingText
from shoal.text.lexicon import TABLED
from shoal.text.table import WordTable


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["titles", "sites", *TABLED], help="titles comes first")
    parser.add_argument(
        "source",
        type=Path,
        help="for titles a text file; for english and sites the headed rows; else a spaCy pipeline",
    )
    parser.add_argument("--data", type=Path, default=Path("static/data"))
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "shoal-fitting")
    options = parser.parse_args()
    first, source = options.cache / "titles.bin", options.source
    if options.table == "sites":
        (options.data / "sites.bin").write_bytes(fit_sites(read_knowledge(source, "sites")))
    elif options.table == "titles":
        text = TrainingText(source.read_text("utf-8").removesuffix("\n").split("\n"))
        (options.data / "dictionary.bin").write_bytes(text.dictionary())
        first.write_bytes(pack_table(text.rows, fit_english(text, options.cache)))
    else:
        table = WordTable(first.read_bytes())
        if options.table == "english":
            rows, vectors = fit_headed(table, source, options.cache)
        else:
            rows, vectors = fit_foreign(options.table, source, table)
        (options.data / "tables" / f"{options.table}.bin").write_bytes(pack_table(rows, vectors))


if __name__ == "__main__":
    main()
