"""Finds a query's matches in a text, and the stretch that shows most of them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from shoal.writers.markup import Markup, join, tag

LENGTH = 220  # characters
LEAD = 50  # of them before the first match
MATCHES_WEIGHED = 300
MOST_MARKS = 400
_LETTER = r"[^\W_\u0e00-\u0e7f\u2e80-\u9fff]"  # of a script that puts spaces between its words
# Apart from each query's pattern, since so wide a class takes milliseconds to compile.
_INSIDE_A_WORD = re.compile(f"(?<={_LETTER}){_LETTER}")


class Marker:
    def __init__(self, marks: Iterable[str]) -> None:
        longest_first = sorted(set(marks), key=lambda mark: (-len(mark), mark))[:MOST_MARKS]
        choices = "|".join(map(re.escape, longest_first)) or "(?!)"
        # Looking ahead finds matches that overlap, as the pairs in a Chinese word do.
        self._pattern = re.compile(f"(?=({choices}))", re.IGNORECASE)

    def marked(self, text: str) -> Markup:
        spans: list[tuple[int, int]] = []
        for start, end in self._matches(text):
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
        found = islice(self._matches(text), MATCHES_WEIGHED)
        matches = [(start, text[start:end].lower()) for start, end in found]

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

    def _matches(self, text: str) -> Iterator[tuple[int, int]]:
        for found in self._pattern.finditer(text):
            start, end = found.span(1)
            if not (_INSIDE_A_WORD.match(text, start) or _INSIDE_A_WORD.match(text, end)):
                yield start, end
