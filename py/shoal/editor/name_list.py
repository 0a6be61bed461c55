"""A list of group names, as people type or paste one."""

import re

from shoal.model.errors import RefusalError

MOST_NAMES = 500
LONGEST_NAME = 200
_BULLET = re.compile(r"^(?:[-*•–+]|#+|\d+[.)])\s+")
# "TCP/IP" is one name, so a slash needs spaces round it.
_STEP = re.compile(r"\s+/\s+|\s*[>›]\s*")


def name_paths(text: str) -> list[tuple[str, ...]]:
    """A name a line, or one line with commas. Indenting or "Music > Jazz" nests a group."""
    lines = [line.expandtabs(4) for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        lines = [part.strip() for part in re.split(r"[,;\t，、]", text)]
    if len(lines) > MOST_NAMES:
        raise RefusalError(f"That is more than {MOST_NAMES} names. Paste fewer at a time.")
    paths: list[tuple[str, ...]] = []
    above: list[tuple[int, tuple[str, ...]]] = []  # the indent and path of each enclosing line
    for line in lines:
        indent = len(line) - len(line.lstrip())
        steps = _STEP.split(_BULLET.sub("", line.strip()).rstrip(",;:"))
        names = tuple(" ".join(step.split()) for step in steps if step.strip())
        if any(len(name) > LONGEST_NAME for name in names):
            raise RefusalError(f"A name can have at most {LONGEST_NAME} characters.")
        if names:
            above = [each for each in above if each[0] < indent]
            paths.append((*(above[-1][1] if above else ()), *names))
            above.append((indent, paths[-1]))
    if not paths:
        raise RefusalError("Type or paste at least one name.")
    return paths


# Everyday folder names, for a person who wants to start from a list.
STARTER_NAMES = (
    "Work",
    "Programming",
    "Technology",
    "Science",
    "News",
    "Finance",
    "Shopping",
    "Health",
    "Food",
    "Home",
    "Travel",
    "Music",
    "Movies",
    "Games",
    "Sports",
    "Education",
)
