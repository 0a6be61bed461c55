"""Knows which shards of the library have changed since they were last saved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from shoal.editor.store import Diff, Store
from shoal.model.library import TABLES, Table
from shoal.storage.shards import SHARDS_PER_TABLE, seal, shard_name, shard_number

Shard = tuple[str, int]  # a table's name, and a number
NUMBERS = range(SHARDS_PER_TABLE)
MANY = 1000  # changes to one table, which are as good as sure to touch all of its shards


class _ShardedTable:
    """A table as one change left it. The change is shared out only when a shard is needed."""

    def __init__(self, earlier: list[Table], changed: Table) -> None:
        self._shards, self._changed = earlier.copy(), changed

    @property
    def shards(self) -> list[Table]:
        parts: defaultdict[int, Table] = defaultdict(dict)
        for key, record in self._changed.items():
            parts[shard_number(key)][key] = record
        for number, part in parts.items():
            shard = self._shards[number] = self._shards[number] | part
            for key in [key for key, record in part.items() if record is None]:
                del shard[key]
        self._changed = {}
        return self._shards


class UnsavedShards:
    def __init__(self, store: Store) -> None:
        self._tables = dict.fromkeys(TABLES, _ShardedTable([{} for _ in NUMBERS], {}))
        self.unsaved: dict[Shard, int] = {}  # with the revision that last changed it
        self.revision = 0
        store.changed.listen(self._record)

    def unsaved_shards(self) -> Iterator[tuple[str, bytes]]:
        """Those of failed and unfinished saves too, so that every save is a whole state.

        Each is sealed when it is reached, but as it is now.
        """
        return _sealed(self._tables.copy(), [*self.unsaved])

    def all_shards(self) -> Iterator[tuple[str, bytes]]:
        tables = self._tables.copy()
        return _sealed(
            tables, ((t, n) for t in sorted(tables) for n in NUMBERS if tables[t].shards[n])
        )

    def mark_saved(self, revision: int) -> None:
        self.unsaved = {shard: last for shard, last in self.unsaved.items() if last > revision}

    def mark_all_unsaved(self) -> None:
        self.revision += 1
        self.unsaved = {(table, number): self.revision for table in TABLES for number in NUMBERS}

    def _record(self, diff: Diff) -> None:
        self.revision += 1
        for table, changed in diff.after.tables():
            self._tables[table] = _ShardedTable(self._tables[table].shards, changed)
            numbers = NUMBERS if len(changed) > MANY else map(shard_number, changed)
            self.unsaved |= {(table, number): self.revision for number in numbers}
        if diff.origin == "load":
            self.unsaved.clear()


def _sealed(
    tables: dict[str, _ShardedTable], shards: Iterable[Shard]
) -> Iterator[tuple[str, bytes]]:
    for table, number in shards:
        yield shard_name(table, number), seal(tables[table].shards[number])
