"""Breaks text into lines."""

import re
from collections.abc import Callable
from functools import cache

from shoal.language.scripts import CJK, CJK_PUNCTUATION

MOST_CHARACTERS_A_LINE = 200
_UNSPACED = CJK + CJK_PUNCTUATION
_FIRST_UNSPACED = min(_UNSPACED.replace("-", ""))


def wrap(
    text: str, width: float, most_lines: int, measure: Callable[[str], float], indent: float = 0
) -> list[str]:
    """The last line ends in an ellipsis if the text goes on. `indent` is the first line's."""
    text = text[: most_lines * MOST_CHARACTERS_A_LINE].strip()
    lines, used, pieces = [""], indent, _pieces(text)[::-1]
    while pieces:
        piece = pieces.pop()
        whole = needed = measure(piece)
        if used + whole > width:  # the spaces at its end need no room
            needed = measure(piece.rstrip())
        if needed > width and len(piece.rstrip()) > 1:
            pieces.extend(reversed(piece))
            continue
        if piece == "\n" or (lines[-1] and used + needed > width):
            if len(lines) >= most_lines:
                lines[-1] = _with_ellipsis(lines[-1], width - indent * (len(lines) == 1), measure)
                break
            lines.append("")
            used = 0
        if piece != "\n":
            lines[-1] += piece
            used += whole
    return [line.rstrip() for line in lines]


def _pieces(text: str) -> list[str]:
    """The pattern for Chinese and Japanese takes long to compile, and most text needs none."""
    is_spaced = text.isascii() or max(text) < _FIRST_UNSPACED
    return _piece_pattern(_FIRST_UNSPACED if is_spaced else _UNSPACED).findall(text)


@cache
def _piece_pattern(unspaced: str) -> re.Pattern[str]:
    """A line may break after any of these characters, and after a space or a hyphen."""
    return re.compile(rf"\n|[{unspaced}] *|[^\s{unspaced}-]+-* *|-+ *")


def _with_ellipsis(line: str, width: float, measure: Callable[[str], float]) -> str:
    while line and measure(line.rstrip() + "…") > width:
        line = line[:-1]
    return line.rstrip() + "…"
