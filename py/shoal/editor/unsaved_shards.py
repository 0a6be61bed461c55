"""Knows which shards of the library have changed since they were last saved."""

from collections import defaultdict

from shoal.editor.store import Diff, Store
from shoal.model.library import TABLES, Table
from shoal.storage.shards import SHARDS_PER_TABLE, seal, shard_name, shard_number


class UnsavedShards:
    def __init__(self, store: Store) -> None:
        self._records: defaultdict[str, Table] = defaultdict(dict)  # by shard
        self.unsaved: dict[str, int] = {}  # shard -> the revision that last changed it
        self.revision = 0
        store.changed.listen(self._record)

    def unsaved_shards(self) -> dict[str, bytes]:
        """Those of failed and unfinished saves too, so that every save is a whole state."""
        return {name: seal(self._records[name]) for name in self.unsaved}

    def all_shards(self) -> dict[str, bytes]:
        return {name: seal(records) for name, records in sorted(self._records.items()) if records}

    def mark_saved(self, revision: int) -> None:
        self.unsaved = {name: last for name, last in self.unsaved.items() if last > revision}

    def mark_all_unsaved(self) -> None:
        self.revision += 1
        names = (shard_name(table, n) for table in TABLES for n in range(SHARDS_PER_TABLE))
        self.unsaved = dict.fromkeys(names, self.revision)

    def _record(self, diff: Diff) -> None:
        self.revision += 1
        for table, changed in diff.after.tables():
            names = [shard_name(table, number) for number in range(SHARDS_PER_TABLE)]
            for key, record in changed.items():
                name = names[shard_number(key)]
                self.unsaved[name] = self.revision
                if record is None:
                    self._records[name].pop(key, None)
                else:
                    self._records[name][key] = record
        if diff.origin == "load":
            self.unsaved.clear()
