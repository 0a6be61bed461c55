"""OAI-PMH responses that hold records in Dublin Core."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from shoal.model.errors import RefusalError
from shoal.readers.addresses import web_address
from shoal.readers.file import File
from shoal.readers.reading import Reading
from shoal.readers.references.records import add_record
from shoal.readers.strings import decode_entities
from shoal.readers.xml_text import local_name, parse_xml, root_tag


def read(file: File) -> Reading:
    if not (root := root_tag(file.head)) or not root[1].endswith("OAI-PMH"):
        raise RefusalError("The address is not that of an OAI-PMH repository.")
    response = parse_xml(file.text)
    error = response.find("{*}error")
    if error is not None and error.get("code") != "noRecordsMatch":
        raise RefusalError(f"The repository answered {error.get('code')}. {error.text or ''}")
    token = response.findtext("*/{*}resumptionToken", "").strip()  # empty on the last page
    reading = Reading(continuation={"resumptionToken": token} if token else {})
    for record in response.iterfind("*/{*}record"):
        if record.find("{*}header[@status='deleted']") is None:
            _add(reading, record)
        else:
            reading.skip("deleted from its repository")
    return reading


def _add(reading: Reading, record: Element) -> None:
    fields: defaultdict[str, list[str]] = defaultdict(list)
    for field in record.iterfind("{*}metadata//*"):
        if text := (field.text or "").strip():
            fields[local_name(field)].append(decode_entities(text))
    add_record(
        reading,
        title=next(iter(fields["title"]), ""),
        abstract="\n\n".join(dict.fromkeys(fields["description"] + fields["abstract"])),
        authors=fields["creator"] or fields["contributor"],
        date=min(fields["date"], default=""),  # the others are when the repository took it in
        keywords=fields["subject"],
        url=next(filter(web_address, fields["identifier"]), ""),
        doi=" ".join(fields["identifier"]),
        identifier=record.findtext("{*}header/{*}identifier", "").strip(),
    )
