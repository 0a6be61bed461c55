"""Crossref's list of works."""

from msgspec import json

from shoal.readers.file import File
from shoal.readers.limits import checked_json
from shoal.readers.markup import read_markup
from shoal.readers.reading import Reading
from shoal.readers.references import csl

# The rest is about the deposit and the search. Its address is that of the DOI.
KEPT = {name for names in csl.DIALECT.names.values() for name in names.split()} - {"URL"}


def read(file: File) -> Reading:
    works = json.decode(checked_json(file.text))["message"]["items"]
    for work in works:
        abstract = read_markup(work.get("abstract", ""))  # JATS, whose tags are much like HTML's
        work["abstract"] = abstract.text.removeprefix("Abstract\n")
    return csl.read([{name: work[name] for name in work if name in KEPT} for work in works])
