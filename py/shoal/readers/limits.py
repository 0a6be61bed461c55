"""What Shoal refuses to read, so that no file can exhaust the browser's memory."""

import re
from collections.abc import Iterable
from itertools import accumulate

from shoal.model.errors import RefusalError

MAX_FILE_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 2**30
MAX_NESTING = 200
MAX_ITEMS = 200_000
MAX_DOCUMENT_CHARACTERS = 5_000_000  # about 2,000 pages; the rest is left out, with a warning
MAX_PAGE_TAGS = 400_000  # a tree of more takes gigabytes


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise RefusalError(f"It is larger than {MAX_FILE_BYTES >> 20} MB, the limit for one file.")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise RefusalError(f"It unpacks to more than {MAX_UNPACKED_BYTES >> 30} GB, the limit.")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise RefusalError(f"It nests more than {MAX_NESTING} levels deep, which is the limit.")


def deepest(openings: Iterable[bool]) -> int:
    """From whether each bracket or tag opens or closes."""
    return max(accumulate(1 if opens else -1 for opens in openings), default=0)


def checked_json(text: str) -> str:
    """Before it is parsed, since a parser that overflows the stack takes the worker with it."""
    brackets = re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', "", text)
    depth = deepest(bracket in "[{" for bracket in brackets)
    check_nesting(depth // 2 - 2)  # a folder is an object and a list, and a file has its own two
    return text


def check_count(count: int) -> None:
    if count > MAX_ITEMS:
        raise RefusalError(f"It would take the library past its limit of {MAX_ITEMS:,} items.")
