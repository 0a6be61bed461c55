"""Finds a query's matches in a text, and the stretch that shows most of them."""

import re
from collections.abc import Iterable
from itertools import islice

from shoal.editor.search.markup import Markup, join, tag

LENGTH = 220  # characters
LEAD = 50  # of them before the first match
MATCHES_WEIGHED = 300
MOST_MARKS = 400
_LETTER = r"[^\W_\u0e00-\u0e7f\u2e80-\u9fff]"  # of a script that puts spaces between its words


class Marker:
    def __init__(self, marks: Iterable[str]) -> None:
        longest_first = sorted(set(marks), key=lambda mark: (-len(mark), mark))[:MOST_MARKS]
        choices = "|".join(map(_as_whole_word, longest_first)) or "(?!)"
        # Looking ahead finds matches that overlap, as the pairs in a Chinese word do.
        self._pattern = re.compile(f"(?=({choices}))", re.IGNORECASE)

    def marked(self, text: str) -> Markup:
        spans: list[tuple[int, int]] = []
        for found in self._pattern.finditer(text):
            start, end = found.span(1)
            if spans and start <= spans[-1][1]:
                start, end = spans[-1][0], max(end, spans.pop()[1])
            spans.append((start, end))
        parts, done = [], 0
        for start, end in spans:
            parts += [text[done:start], tag("mark", text[start:end])]
            done = end
        return join(*parts, text[done:])

    def snippet(self, text: str) -> str:
        """The stretch with the most different matches, or else the opening."""
        text = " ".join(text.split())
        found = islice(self._pattern.finditer(text), MATCHES_WEIGHED)
        matches = [(match.start(), match[1].lower()) for match in found]

        def variety(n: int) -> int:
            end = matches[n][0] + LENGTH - LEAD
            return len({word for at, word in matches[n : n + 20] if at < end})

        first = matches[max(range(len(matches)), key=variety)][0] if matches else 0
        start = max(0, min(first - LEAD, len(text) - LENGTH))
        start = max(start, text.find(" ", start, first) + 1) if start else 0
        end = start + LENGTH
        if end < len(text) and (space := text.rfind(" ", end - LEAD // 2, end)) > 0:
            end = space
        return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def _as_whole_word(mark: str) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, mark[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, mark[-1]) else ""
    return before + re.escape(mark) + after
