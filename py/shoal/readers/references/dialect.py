"""A record as a list of named values, and what a format's names mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from shoal.dialects.references import RIS_TYPES
from shoal.model.citations import Citation, Fields
from shoal.readers.addresses import web_address
from shoal.readers.dates import with_month_number
from shoal.readers.reading import Reading
from shoal.readers.references.records import DOI, add_record
from shoal.readers.strings import one_line

# BibTeX's type, by a word in the format's own name for it. The first that fits counts.
TYPE_WORDS = {
    "incollection": "section|chapter",
    "inproceedings": "conference|proceedings",
    "phdthesis": "thesis|dissertation",
    "techreport": "report",
    "unpublished": "manuscript|unpublished",
    "book": "book",
    "article": "article|journal|review|^j$",
}
PARTS_OF_BOOKS = ("incollection", "inproceedings")
LISTS = ("author", "editor", "keywords")
ISSN = re.compile(r"\d{4}-?\d{3}[\dxX]\b")
KEY_IN_A_NOTE = re.compile(r"Citation Key: *(\S+)", re.IGNORECASE)  # where Zotero has long kept it
PUBMED = "https://pubmed.ncbi.nlm.nih.gov/{}/"


@dataclass(frozen=True)
class Dialect:
    """`names` gives, for each of BibTeX's fields, the format's names for it, the best first.

    There are also `type`, `key`, `lastpage`, and `container` for the journal or the book.
    """

    names: Mapping[str, str]
    prefix: str = ""  # for the names of other fields, where they mean nothing by themselves
    separator: str = ""  # a pattern, where one value lists several people or keywords
    list_separators: Mapping[str, str] = field(default_factory=dict)  # the same, for one field

    def add(
        self,
        reading: Reading,
        record: Fields,
        place: str,
        collections: Iterable[Sequence[str]] = (),
        is_ris: bool = False,
    ) -> None:
        known, others = self._sorted_out(record)

        def take(name: str) -> str:
            return known.pop(name, [""])[0]

        kind = _bibtex_type(" ".join(known.pop("type", ())))
        noted_key = KEY_IN_A_NOTE.search("\n".join(known.get("note", ())))
        key = take("key") or (noted_key[1] if noted_key else "")
        title, abstract = take("title"), "\n\n".join(known.pop("abstract", ()))
        authors, keywords = known.pop("author", known.get("editor", [])), known.pop("keywords", [])
        date = _date(take("date"), take("year"))
        url = next(filter(web_address, known.pop("url", ())), "")
        doi = next(filter(DOI.search, known.pop("doi", ())), "")
        if not (url or doi) and known.get("pmid", [""])[0].isdecimal():
            url = PUBMED.format(known["pmid"][0])
        add_record(
            reading,
            title=title or known.get("container", [""])[0],
            abstract=abstract,
            authors=authors,
            date=date,
            keywords=keywords,
            url=url,
            doi=doi,
            citation=Citation(
                key,
                kind,
                tuple((others | _details(known, kind)).items()),
                "ris" if is_ris else "",
                record if is_ris else (),
            ),
            collections=collections,
            place=place,
        )

    def _sorted_out(self, record: Fields) -> tuple[dict[str, list[str]], dict[str, str]]:
        """The values by BibTeX's names, and those that it has no name for."""
        values: defaultdict[str, list[str]] = defaultdict(list)
        for name, value in record:
            if value := value.strip():
                values[name].append(value)
        known, used = {}, set()
        for meaning, names in self.names.items():
            present = [name for name in names.split() if name in values]
            # Any of these may hold what is sought. Of the rest, a format has long and short forms.
            chosen = present if meaning in ("keywords", "url", "doi", "note") else present[:1]
            found = [value for name in chosen for value in values[name]]
            separator = self.list_separators.get(meaning, self.separator * (meaning in LISTS))
            if separator:
                found = [part.strip() for value in found for part in re.split(separator, value)]
            if found:
                known[meaning] = found
            used.update(chosen if meaning != "author" else present)
        others = {self.prefix + name.lower(): values[name] for name in values if name not in used}
        return known, {name: "; ".join(found) for name, found in others.items()}


def _bibtex_type(name: str) -> str:
    by_code = (kind for kind, codes in RIS_TYPES.items() if name in codes)
    by_word = (kind for kind, words in TYPE_WORDS.items() if re.search(words, name, re.IGNORECASE))
    return next(by_code, "") or next(by_word, "misc")


def _date(date: str, year: str) -> str:
    """The date is the fuller, but some databases put only a month in it."""
    if date[:4].isdecimal():
        return with_month_number(date)
    return year or next(iter(re.findall(r"\b\d{4}\b", date)), "")


def _details(known: dict[str, list[str]], kind: str) -> dict[str, str]:
    joints = {"editor": " and ", "note": "\n"}
    details = {name: joints.get(name, "; ").join(values) for name, values in known.items()}
    if container := one_line(details.pop("container", "")):
        name = "booktitle" if kind in PARTS_OF_BOOKS else "series" if kind == "book" else "journal"
        details[name] = container
    if last_page := details.pop("lastpage", ""):
        details["pages"] = f"{details.get('pages', '')}-{last_page}"
    if ISSN.match(details.get("isbn", "")):  # RIS and EndNote have one field for both
        details["issn"] = details.pop("isbn")
    return details
