"""Tables of references, as Zotero, Scopus, PubMed and Web of Science export them."""

from collections.abc import Iterable, Sequence

from shoal.readers.reading import Reading
from shoal.readers.references.dialect import Dialect
from shoal.readers.strings import plain_name

DIALECT = Dialect(
    {"type": "itemtype documenttype type", "key": "citationkey citekey bibtexkey"}
    | {"title": "title articletitle documenttitle itemtitle", "abstract": "abstractnote abstract"}
    | {"author": "author authors authorfullnames", "editor": "editor editors", "date": "date"}
    | {"year": "publicationyear year yearpublished", "url": "url link", "doi": "doi itemdoi"}
    | {"keywords": "manualtags automatictags tags keywords authorkeywords", "pmid": "pmid pubmedid"}
    | {"container": "publicationtitle sourcetitle journal journalbook", "volume": "volume"}
    | {"number": "issue number", "pages": "pages pagestart", "lastpage": "pageend", "isbn": "isbn"}
    | {"issn": "issn", "publisher": "publisher", "address": "place", "edition": "edition"}
    | {"language": "language", "series": "series", "note": "notes note extra"},
    # PubMed parts its authors with commas, after their initials.
    list_separators={"author": r";|(?<= [A-Z]),|(?<= [A-Z]{2}),", "editor": ";", "keywords": ";"},
)
SIGNS = {"doi", "itemdoi", "isbn", "issn", "pmid", "journal", "publicationyear"}


def is_header(names: Iterable[str]) -> bool:
    plain = set(map(plain_name, names))
    return bool(plain & SIGNS and plain.intersection(DIALECT.names["title"].split()))


def read_rows(header: Sequence[str], rows: Iterable[tuple[str, Sequence[str]]]) -> Reading:
    """Each row comes with its place in the file."""
    reading, names = Reading(), list(map(plain_name, header))
    for place, row in rows:
        DIALECT.add(reading, tuple(zip(names, row, strict=True)), place)
    return reading
