"""Links in JSON, wherever a service nests them, as the rows of a table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from shoal.model.errors import RefusalError
from shoal.readers.addresses import WEB
from shoal.readers.limits import check_nesting
from shoal.readers.reading import Reading
from shoal.readers.secrets import HISTORY, check_columns
from shoal.readers.strings import decode_entities, plain_name
from shoal.readers.tables.column_names import QUALIFIED, field_named
from shoal.readers.tables.columns import Cell, TableRow, read_rows

Json = dict[str, Any]
Path = tuple[str, ...]

# Where an object has one of these, its other lists are settings or repeats.
LISTS = re.compile(
    r"bookmarks|links|items|posts|entries|articles|results|children|collections|folders|tabs|list"
)
# Objects that hold the rest of a record: Karakeep's content, GitHub's repo, Reddit's data.
WRAPPERS = ("content", "repo", "data", "link", "bookmark", "article", "entry", "item", "node")
# The keys under which an object in a cell has its text: a tag, a link, a summary, a highlight.
TEXT_KEYS = ("href", "url", "name", "label", "tag", "content", "quote", "text", "note")
VISIT_KEY = re.compile(r"visit(?:count|time)|lastvisittime|timeusec|titleurl")
# Google Reader's form, which Inoreader, FreshRSS and Feedly keep, for states and for labels.
READER_CATEGORY = re.compile(r"user/[^/]*/(?:state/.*|tag/global\..*|(?:label|tag|category)/)")
OWN_COPIES = ("https://read.readwise.io/",)


def read(value: object) -> Reading:
    if isinstance(value, list) and all(isinstance(url, str) and WEB.match(url) for url in value):
        value = [{"url": url} for url in value]
    folders = _folders_by_id(value)
    found = list(_records(value, (), folders, is_listed=True, is_top=True))
    if not found:
        raise RefusalError("It is JSON, but neither bookmarks nor a feed.")
    names = list(dict.fromkeys(name for record, _ in found for name in record))
    check_columns({*names, *(name for record, _ in found for name in _inner_names(record))})
    header = [name for name in names if field_named(name) or name == "slug"]
    rows = [
        TableRow(
            f"record {number}",
            [_cell(record.get(name), name) for name in header],
            [path] if path else _folders_named(record, folders),
        )
        for number, (record, path) in enumerate(found, 1)
    ]
    reading = read_rows(header, rows)
    reading.is_index = True
    return reading


def _records(
    value: object, path: Path, folders: Mapping[str, Path], is_listed: bool, is_top: bool = False
) -> Iterator[tuple[Json, Path]]:
    """Each with the names of the objects around it.

    Under a key that is not known to list links, a record must have a title as well as an address.
    """
    if isinstance(value, dict) and is_top and not _lists_in(value):
        value = [value] if _is_link(value, is_listed=False) else value
    members = _members(value)
    if members is None and isinstance(value, dict):
        name = value.get("name") or value.get("title")
        if isinstance(name, str) and not is_top:
            path = folders.get(str(value.get("id"))) or (*path, name)
        listed = _lists_in(value)
        for key in listed or value:
            if "history" not in key.lower():
                yield from _records(value[key], path, folders, bool(listed))
        return
    if members and any(VISIT_KEY.fullmatch(plain_name(key)) for key in members[0]):
        raise RefusalError(HISTORY)
    records = [(member, _unwrapped(member)) for member in members or ()]
    holds_links = any(_is_link(record, is_listed) for _, record in records)
    for member, record in records:
        if holds_links and (_is_link(record, True) or not _lists_in(member)):
            yield record, path
        else:
            yield from _records(member, path, folders, is_listed)


def _inner_names(record: Json) -> Iterator[str]:
    """Of the texts in its objects. Password managers keep a login there, beside the address."""
    for inner in record.values():
        if isinstance(inner, dict):
            yield from (name for name, value in inner.items() if value and isinstance(value, str))


def _members(value: object) -> list[Json] | None:
    """Of a list, or of an object whose keys are ids, as in Pocket's API."""
    if isinstance(value, dict) and value and all(key.isdecimal() for key in value):
        value = list(value.values())
    if not isinstance(value, list):
        return None
    return [member for member in value if isinstance(member, dict)]


def _lists_in(holder: Json) -> list[str]:
    return [key for key in holder if LISTS.fullmatch(key) and _members(holder[key])]


def _is_link(record: Json, is_listed: bool) -> bool:
    fits = [
        fit
        for name, value in record.items()
        if (fit := field_named(name)) and value and not LISTS.fullmatch(name)
    ]
    fields = {field for field, rank in fits if is_listed or rank < QUALIFIED}
    return "url" in fields and (is_listed or "title" in fields)


def _unwrapped(record: Json) -> Json:
    flat = dict(record)
    for key in WRAPPERS:
        if isinstance(inner := record.get(key), dict):
            del flat[key]
            if key == "content" and "text" in inner:
                inner = {"content": inner["text"]}
            flat = inner | {name: value for name, value in flat.items() if value}
    if str(flat.get("url")).startswith(OWN_COPIES):
        flat["original_url"] = flat.get("source_url")
    if "repo" in record:  # whose own date is when it was made
        flat["saved"] = record.get("starred_at")
    if "origin" in flat and isinstance(flat.get("title"), str):  # a feed reader's titles are HTML
        flat["title"] = decode_entities(flat["title"])
        flat["content"] = flat.get("content") or flat.pop("summary", "")
    return flat


def _folders_by_id(value: object) -> dict[str, Path]:
    """Karakeep and Linkwarden list their folders apart, each with the id of its parent."""
    holder = value if isinstance(value, dict) else {}
    listed = {
        str(folder["id"]): folder
        for key in ("lists", "collections", "folders")
        for folder in _members(holder.get(key)) or ()
        if "id" in folder and isinstance(folder.get("name"), str)
    }

    def path(folder: Json, depth: int = 0) -> Path:
        check_nesting(depth)
        parent = listed.get(str(folder.get("parentId", folder.get("parent_id"))))
        return (*(path(parent, depth + 1) if parent else ()), folder["name"])

    return {key: path(folder) for key, folder in listed.items()}


def _folders_named(record: Json, folders: Mapping[str, Path]) -> Sequence[Path]:
    for key in ("lists", "collectionId", "folderId", "folder_id") if folders else ():
        ids = record[key] if isinstance(record.get(key), list) else [record.get(key)]
        if paths := [folders[name] for name in map(str, ids) if name in folders]:
            return paths
    return ()


def _cell(value: object, name: str) -> Cell:
    if isinstance(value, dict):
        if name == "tags":  # keyed by their names
            return [
                str(tag.get("name", key)) for key, tag in value.items() if isinstance(tag, dict)
            ]
        value = [value]
    if not isinstance(value, list):
        return _scalar(value)
    texts = (text for member in value for text in _texts(member))
    return [text for whole in texts if (text := READER_CATEGORY.sub("", whole))]


def _texts(member: object) -> list[str]:
    if not isinstance(member, dict):
        return [_scalar(member)]
    texts = [member[key] for key in TEXT_KEYS if isinstance(member.get(key), str)]
    is_highlight = "quote" in member or "text" in member
    return texts if is_highlight else texts[:1]


def _scalar(value: object) -> str:
    return str(value) if type(value) in (str, int, float) else ""
