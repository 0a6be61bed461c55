"""Crossref's list of works."""

from msgspec import json

from shoal.readers.file import File
from shoal.readers.limits import checked_json
from shoal.readers.markup import plain_text, read_markup
from shoal.readers.reading import Reading
from shoal.readers.references.records import add_record


def read(file: File) -> Reading:
    reading = Reading()
    for work in json.decode(checked_json(file.text))["message"]["items"]:
        abstract = read_markup(work.get("abstract", ""))  # JATS, whose tags are much like HTML's
        date = work.get("issued", {}).get("date-parts", [[]])[0]
        add_record(
            reading,
            title=plain_text(next(iter(work.get("title", ())), "")),
            abstract=abstract.text.removeprefix("Abstract\n"),
            authors=(
                author.get("name") or f"{author.get('given', '')} {author.get('family', '')}"
                for author in work.get("author", ())
            ),
            date="-".join(map(str, date)),
            keywords=work.get("subject", ()),
            url="",
            doi=work["DOI"],
        )
    return reading
