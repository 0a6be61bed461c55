"""Two copies of one record, with no common ancestor: a backup's and the library's."""

from typing import TypeVar

from msgspec import Struct, json
from msgspec.structs import replace

from shoal.model.items import Item

Value = TypeVar("Value")

# In fields of these names, zero or nothing is a value like any other, and not a gap to fill.
NEVER_BLANK = {"order", "start", "hops", "is_new", "parent", "problem"}
OTHER_TITLE = "Title in the backup: "


def filled(ours: Value, theirs: Value) -> Value:
    """Our record, with each field that is empty or false taken from theirs."""
    if ours == theirs or not isinstance(ours, Struct):
        return ours
    names = set(ours.__struct_fields__) - NEVER_BLANK
    return replace(ours, **{name: getattr(ours, name) or getattr(theirs, name) for name in names})


def combined_item(ours: Item, theirs: Item) -> tuple[Item, bool]:
    """All that either copy has, and whether the person had written different things in them."""
    if ours == theirs:
        return ours, False
    item = filled(ours, theirs)
    notes = _texts(ours.note, theirs.note)
    differs = len(notes) > 1
    if ours.kind == "note":
        texts = _texts(*(f"{note.title}\n{note.text}".strip() for note in (ours, theirs)))
        title, _, text = "\n\n".join(texts).partition("\n")
        item, differs = replace(item, title=title, text=text), differs or len(texts) > 1
    elif ours.edited != theirs.edited:
        edited = ours if ours.edited else theirs
        item = replace(item, title=edited.title, tags=edited.tags)
    else:
        tags = tuple(dict.fromkeys(ours.tags + theirs.tags))
        item = replace(item, tags=tags)
        other = OTHER_TITLE + theirs.title
        if ours.edited and theirs.title not in ("", item.title) and other not in ours.note:
            notes, differs = [*notes, other], True
    return replace(item, note="\n\n".join(notes)), differs


def combined_setting(ours: str, theirs: str) -> str:
    """A list or a mapping gains the entries that it lacks. Any other value stays."""
    match json.decode(ours), json.decode(theirs):
        case dict() as own, dict() as other if other.keys() - own.keys():
            return json.encode(other | own).decode()
        case list() as own, list() as other if new := [each for each in other if each not in own]:
            return json.encode(own + new).decode()
    return ours


def _texts(ours: str, theirs: str) -> list[str]:
    """Both, unless one holds the other, as when the person has only added to it."""
    if theirs in ours:
        return [ours] if ours else []
    return [theirs] if ours in theirs else [ours, theirs]
