"""References with a tag before each value: RIS, and PubMed's, EndNote's and Web of Science's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from shoal.dialects.references import RIS_TAGS
from shoal.readers.file import File
from shoal.readers.limits import check_count
from shoal.readers.reading import Reading
from shoal.readers.references.dialect import Dialect

NO_END = "record with no end, as in a file that is cut short"


@dataclass(frozen=True)
class TaggedFormat:
    line: str  # a pattern for a tag and what parts it from its value
    first_tag: str
    last_tag: str  # empty if the next record ends one
    dialect: Dialect

    def read(self, file: File) -> Reading:
        check_count(file.text.count(f"\n{self.first_tag}"))
        reading = Reading()
        for number, lines in self._records(file.text):
            if self.last_tag and lines.pop()[0] != self.last_tag:
                reading.skip(NO_END, f"line {number}")
            else:
                record = tuple((tag, "\n".join(value)) for tag, *value in lines)
                self.dialect.add(reading, record, f"line {number}", is_ris=self is RIS)
        return reading

    def _records(self, text: str) -> Iterator[tuple[int, list[list[str]]]]:
        """Each with its line. A field is its tag and the lines of its value."""
        tagged = re.compile(self.line)
        start, fields = 0, list[list[str]]()
        for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
            tag = tagged.match(line := line.lstrip("\ufeff"))
            if tag and tag[1] == self.first_tag:
                if fields:
                    yield start, fields
                start, fields = number, []
            elif not fields or fields[-1][0] == self.last_tag or not line.strip():
                continue
            if tag:
                fields.append([tag[1], line[tag.end() :].strip()])
            else:
                fields[-1].append(line.strip())
        if fields:
            yield start, fields


_SHARED_TAGS = ("journal", "booktitle", "school", "institution", "issn")
RIS = TaggedFormat(
    # Exports differ in the spaces around the dash.
    r"[ \t]*([A-Z][A-Z0-9]) {1,3}[-–—](?: |$)",
    "TY",
    "ER",
    Dialect(
        {name: " ".join(tags) for name, tags in RIS_TAGS.items() if name not in _SHARED_TAGS}
        | {"type": "TY", "key": "ID", "title": "TI T1 ST", "abstract": "AB N2", "author": "AU A1"}
        | {"date": "DA", "year": "PY Y1", "keywords": "KW", "url": "UR", "pages": "SP"}
        | {"lastpage": "EP", "container": "T2 JF JO BT JA J2"},
        prefix="ris-",
        list_separators={"author": "\n", "keywords": "\n", "url": r";\s+|;(?=http)|\n"},
    ),
)
PUBMED = TaggedFormat(
    r"(?=.{4}[-–—])([A-Z]{2,4}) *[-–—] ?",
    "PMID",
    "",
    Dialect(
        {"type": "PT", "pmid": "PMID", "title": "TI BTI", "abstract": "AB", "date": "DP"}
        | {"author": "FAU AU CN", "editor": "FED ED", "keywords": "OT MH", "doi": "LID AID"}
        | {"container": "JT BTI TA", "volume": "VI", "number": "IP", "pages": "PG", "issn": "IS"}
        | {"publisher": "PB", "language": "LA", "pmcid": "PMC"},
        prefix="pubmed-",
        # A subject heading is followed by its qualifiers, and a star marks the main ones.
        list_separators={"keywords": r"(?s)\*|/.*"},
    ),
)
ENDNOTE = TaggedFormat(
    r"%(\S)(?: |$)",
    "0",
    "",
    Dialect(
        {"type": "0", "key": "F", "title": "T", "abstract": "X", "author": "A", "editor": "E"}
        | {"year": "D", "date": "8", "keywords": "K", "url": "U", "doi": "R", "container": "J B"}
        | {"volume": "V", "number": "N", "pages": "P", "publisher": "I", "address": "C"}
        | {"isbn": "@", "edition": "7", "language": "G", "note": "Z", "series": "S"},
        prefix="endnote-",
        list_separators={"keywords": "[\n;]", "url": "\n"},
    ),
)
WEB_OF_SCIENCE = TaggedFormat(
    r"([A-Z][A-Z0-9])(?: |$)",
    "PT",
    "ER",
    Dialect(
        {"type": "DT PT", "title": "TI", "abstract": "AB", "author": "AF AU", "editor": "BE"}
        | {"year": "PY", "keywords": "DE", "doi": "DI", "container": "SO", "volume": "VL"}
        | {"number": "IS", "pages": "BP", "lastpage": "EP", "publisher": "PU", "issn": "SN"}
        | {"isbn": "BN", "language": "LA", "pmid": "PM"},
        prefix="wos-",
        list_separators={"author": "\n", "editor": "\n", "keywords": ";"},
    ),
)
