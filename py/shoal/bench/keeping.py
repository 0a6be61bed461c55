"""A large workspace in and out, and inputs past the limits."""

from pathlib import Path
from random import Random

from shoal.bench.frame import Bench
from shoal.bench.inputs import LabelledLink, bookmark_file
from shoal.model.cards import CELL_HEIGHT, CELL_WIDTH, Card
from shoal.model.folders import Entry
from shoal.model.items import Item, image_key
from shoal.model.library import Table
from shoal.readers.limits import MAX_FILE_BYTES, MAX_ITEMS
from shoal.storage import workspace
from shoal.storage.shards import seal, shard_name

PICTURES = 300
PICTURE_BYTES = 2_000_000


def alone(bench: Bench) -> None:
    megabytes = PICTURES * PICTURE_BYTES // 1_000_000
    with bench.page(f"Workspace of {megabytes} MB: peak memory") as driver:
        path = _write_workspace(driver.scratch / "large.shoal")
        bench.record(f"Workspace of {megabytes} MB: restore", driver.add(path))
        size = path.stat().st_size
        path.unlink()
        driver.open()
        if driver.export("workspace").stat().st_size < size - 10_000:
            raise RuntimeError("The exported workspace lacks some of what was restored.")
        bench.record(f"Workspace of {megabytes} MB: start the download", driver.export_seconds)
    many = [LabelledLink(f"https://example.org/{n}", "A link") for n in range(MAX_ITEMS + 1)]
    nested = "<!DOCTYPE NETSCAPE-Bookmark-file-1>" + "<DL><p><DT><H3>Folder</H3>" * 5000
    too_much: dict[str, tuple[str, bytes | str]] = {
        "a file that is too large": ("large.html", bytes(MAX_FILE_BYTES + 1)),
        "too many items": bookmark_file(many),
        "too deep a nesting": ("deep.html", nested),
    }
    with bench.page("Refusals: peak memory") as driver:
        for name, file in too_much.items():
            bench.record(f"Refuse {name}", driver.add(file))


def _write_workspace(path: Path) -> Path:
    keys = [f"{number:016x}" for number in range(PICTURES)]
    tables: dict[str, Table] = {
        "items": {
            k: Item(k, f"Picture {k}", kind="image", image=image_key(k, "0.png")) for k in keys
        },
        "entries": {k: Entry(k, k, placed="shoal") for k in keys},
        "cards": {k: Card(n % 15 * CELL_WIDTH, n // 15 * CELL_HEIGHT) for n, k in enumerate(keys)},
    }
    parts = {workspace.SHARD_PREFIX + shard_name(name, 0): seal(t) for name, t in tables.items()}
    picture = Random(0).randbytes(PICTURE_BYTES)
    parts |= {workspace.BLOB_PREFIX + image_key(key, "0.png"): picture for key in keys}
    with path.open("wb") as file:
        file.write(workspace.header((name, len(part)) for name, part in parts.items()))
        file.writelines(parts.values())
    return path
