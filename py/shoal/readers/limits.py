"""What Shoal refuses to read, so that no file can exhaust the browser's memory."""

from shoal.model.jobs import RefusalError

MAX_FILE_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 2**30
MAX_NESTING = 200
MAX_ITEMS = 200_000


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise RefusalError(f"It is larger than {MAX_FILE_BYTES >> 20} MB, the limit for one file.")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise RefusalError(f"It nests more than {MAX_NESTING} levels deep, which is the limit.")


def check_count(count: int) -> None:
    if count > MAX_ITEMS:
        raise RefusalError(f"It would take the library past its limit of {MAX_ITEMS:,} items.")
