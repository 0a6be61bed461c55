"""One line of JSON an item."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import json

from shoal.writers.rows import Row, iso_date


def write_jsonl(
    rows: Iterable[Row], full_texts: Mapping[str, str], proposals: Mapping[str, object]
) -> Iterator[str]:
    for row in rows:
        yield json.encode(_line(row, full_texts, proposals.get(row.item.id))).decode() + "\n"


def _line(row: Row, full_texts: Mapping[str, str], proposal: object) -> dict[str, object]:
    item, card = row.item, row.card
    first, *others = [folder.names for folder in item.was_in] or [()]
    optional = {
        "other_folders": others,
        "authors": item.authors,
        "note": item.note,
        "areas": row.areas,
        "doubtful": row.doubtful,
        "new": item.is_new,
        "proposal": proposal,
    }
    return {
        "url": item.url,
        "title": item.title,
        "text": full_texts.get(item.id) or item.text,
        "date": None if item.date is None else iso_date(item.date),
        "folder": first,
        "tags": item.tags,
        "group": row.group,
        "card": card and {"x": card.x, "y": card.y, "width": card.width, "height": card.height},
        "kind": item.kind,
    } | {key: value for key, value in optional.items() if value}
