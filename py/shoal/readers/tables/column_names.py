"""What services and people call the fields of a link."""

import re

# For each field, the names that it goes by, the likeliest first.
NAMES = {
    "url": "url href link uri address webaddress website weblink hyperlink linkurl pageurl urls"
    " links adresse lien enlace dirección indirizzo ссылка 网址 链接",
    "title": "title name pagetitle titel titre título titulo titolo nom nombre название 标题",
    "text": "note notes description extended excerpt selection summary text comment comments"
    " abstract abstractnote highlights beschreibung notiz descripción",
    "tags": "tags tag labels keywords manualtags schlagwörter étiquettes etiquetas",
    "folder": "folder folders collection category path ordner dossier carpeta",
    "date": "created createdat timeadded dateadded adddate added saved savedat timestamp time date"
    " datum fecha data",
}


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).lower()


def names_field(name: str, field: str) -> bool:
    return plain_name(name) in NAMES[field].split()
