"""Finds a query's matches in a text, and the stretch that shows most of them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from shoal.language.scripts import is_spaceless
from shoal.protocol.analysis import Phrase
from shoal.writers.markup import Markup, join, tag

LENGTH = 220  # characters
LEAD = 50  # of them before the first match
MATCHES_WEIGHED = 300
MOST_MARKS = 400


class Marker:
    def __init__(self, marks: Iterable[str], phrases: Iterable[Phrase] = ()) -> None:
        # Looking ahead finds matches that overlap, as the pairs in a Chinese word do.
        self._words = re.compile(f"(?=({_any_of(marks)}))", re.IGNORECASE)
        in_a_row = (r"[\W_]*".join(map(_any_of, phrase)) for phrase in phrases)
        self._phrases = re.compile(f"(?=({'|'.join(in_a_row) or '(?!)'}))", re.IGNORECASE)

    def is_in(self, text: str) -> bool:
        return any(_matches(self._phrases, text)) or any(_matches(self._words, text))

    def marked(self, text: str) -> Markup:
        spans: list[tuple[int, int]] = []
        phrases = dict(_matches(self._phrases, text))
        for start, end in sorted([*phrases.items(), *_matches(self._words, text)]):
            if spans and start <= spans[-1][1]:
                start, end = spans[-1][0], max(end, spans.pop()[1])
            spans.append((start, end))
        parts, done = [], 0
        for start, end in spans:
            look = "phrase" if phrases.keys() & range(start, end) else None
            parts += [text[done:start], tag("mark", text[start:end], class_=look)]
            done = end
        return join(*parts, text[done:])

    def snippet(self, text: str) -> str:
        """The stretch with the first phrase, or the most different words, or else the opening."""
        text = " ".join(text.split())
        phrase = [*islice(_matches(self._phrases, text), 1)]
        found = phrase or islice(_matches(self._words, text), MATCHES_WEIGHED)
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


def _any_of(spellings: Iterable[str]) -> str:
    longest_first = sorted(set(spellings), key=lambda mark: (-len(mark), mark))[:MOST_MARKS]
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})"


def _matches(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    for found in pattern.finditer(text):
        start, end = found.span(1)
        if not (_is_inside_a_word(text, start) or _is_inside_a_word(text, end)):
            yield start, end


def _is_inside_a_word(text: str, place: int) -> bool:
    """Of a script that puts spaces between its words."""
    pair = text[place - 1 : place + 1] if place else ""
    return len(pair) == 2 and pair.isalnum() and not any(map(is_spaceless, pair))
