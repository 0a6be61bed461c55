"""How Shoal's own CSV spells a cell, so that it is safe in a spreadsheet and reads back whole."""

import re
from collections.abc import Iterable

AUTHORS = "authors"  # follows the other columns; earlier exports lack it
COLUMNS = ["url", "title", "description", "date", "folder", "tags", "group", "note", "kind"]
# The start of a formula, in the full-width forms too, which spreadsheets in East Asia accept.
# Text that has apostrophes before one gets another, so that taking one off is always right.
_NEEDS_APOSTROPHE = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def inert(cell: str) -> str:
    return f"'{cell}" if _NEEDS_APOSTROPHE.match(cell) else cell


def without_apostrophe(cell: str) -> str:
    return cell.removeprefix("'") if _NEEDS_APOSTROPHE.match(cell) else cell


def join_names(names: Iterable[str], separator: str) -> str:
    """A backslash goes before a backslash or the separator's first character in a name."""
    mark = separator[0]
    return separator.join(name.replace("\\", "\\\\").replace(mark, f"\\{mark}") for name in names)


def split_names(cell: str, separator: str) -> list[str]:
    mark = re.escape(separator[0])
    names = re.findall(rf"(?:\\[\\{mark}]|[^{mark}])+", cell)
    return [re.sub(rf"\\([\\{mark}])", r"\1", name).strip() for name in names]
