"""tests/workspaces has a file from each version. Never change one: add the next beside it."""

from collections import defaultdict
from copy import deepcopy
from pathlib import Path

import pytest
from msgspec import json

from bookmark_trees import BAR, Person, key, paths_of, url
from shoal.model.library import TABLES
from shoal.model.record import make_id
from shoal.storage import workspace
from shoal.storage.migrations import migrate
from shoal.storage.shards import FORMAT_VERSION, read_shards, seal

FIXTURES = Path(__file__).parent.parent / "workspaces"


def shards_of(version):
    content = (FIXTURES / f"version-{version}.shoal").read_bytes()
    ranges = workspace.part_ranges(content[: workspace.header_length(content)], len(content))
    prefix = workspace.SHARD_PREFIX
    return {
        name.removeprefix(prefix): content[start:end]
        for name, (start, end) in ranges.items()
        if name.startswith(prefix)
    }


def tables_of(version):
    tables = defaultdict(dict)
    for name, shard in shards_of(version).items():
        tables[name.split("/")[1]].update(json.decode(shard.partition(b"\n")[2]))
    return tables


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_the_workspace_kept_from_each_version_opens_whole(version):
    result = read_shards(shards_of(version))
    assert (result.version, result.damaged) == (version, [])
    library = result.library
    now = {"groups": library.groups, "filings": library.filings, "snapshots": library.sources}
    now["arrangements"], now["folders"] = library.versions, {**library.folders, **library.heirs}
    now["extras"] = {make_id(entry.url) for entry in library.entries.values()}
    now["settings"] = {*library.settings, "way"}
    for name, records in tables_of(version).items():
        assert records.keys() <= set(now[name] if name in now else getattr(library, name))


def test_the_newest_workspace_has_every_table():
    assert set(TABLES) <= tables_of(FORMAT_VERSION).keys()


def test_every_migration_has_a_workspace_that_it_changes():
    for version in range(1, FORMAT_VERSION):
        before = tables_of(version)
        migrate(after := deepcopy(before), version)
        assert {name: table for name, table in after.items() if table} != before


def from_version_1(filed, groups, settings=None):
    """Four links in the paths that version 1 stored, each filed as `filed` says."""
    paths = {
        "wiki": {"names": [BAR], "root": "toolbar"},
        "comet": {"names": [BAR, "Sky"], "root": "toolbar"},
        "galaxy": {"names": [BAR, "Sky"], "root": "toolbar"},
        "bagel": {"names": ["Baking"]},
    }
    items = {
        key(word): {"id": key(word), "title": word, "url": url(word), "folders": [path]}
        | {"order": order, "added": 5}
        for order, (word, path) in enumerate(paths.items())
    }
    tables = {
        "items": items,
        "filings": {key(word): filing for word, filing in filed.items()},
        "cards": {name: {"x": 200 * item["order"], "y": 0} for name, item in items.items()},
        "groups": {group["id"]: group for group in groups},
        "settings": settings or {},
    }
    person = Person()
    person.store.load(read_shards({f"1/{n}/0": seal(t) for n, t in tables.items()}).library)
    return person


def test_a_library_by_topic_keeps_its_groups_and_can_have_its_folders_back():
    filed = {word: {"group": "g"} for word in ("wiki", "comet", "galaxy", "bagel")}
    person = from_version_1(filed, [{"id": "g", "name": "Things"}])
    assert person.export() == [(BAR, ["wiki"]), ("Things", ["wiki", "comet", "galaxy", "bagel"])]
    person.go_back("Your own folders")
    assert person.export() == [(BAR, ["wiki", ("Sky", ["comet", "galaxy"])]), ("Baking", ["bagel"])]


def test_kept_folders_keep_their_groups_and_a_newer_export_is_recognised():
    sky, baking = (f"folder-{make_id(name)}" for name in ("sky", "baking"))
    homes = {"comet": sky, "galaxy": sky, "bagel": baking}
    filed = {word: {"group": group, "by_person": True} for word, group in homes.items()}
    groups = [{"id": sky, "name": "Stars"}, {"id": baking, "name": "Baking"}]
    groups = [group | {"by_person": True} for group in groups]
    person = from_version_1(filed | {"wiki": {}}, groups, {"way": '{"kind":"folders"}'})
    assert person.export()[0] == (BAR, ["wiki", ("Stars", ["comet", "galaxy"])])
    person.drop([(BAR, ["wiki", ("Sky", ["comet"])]), ("Baking", ["galaxy"])])
    assert paths_of(person.export(), "galaxy") == [("Baking",)]
    assert paths_of(person.export(), "comet") == [(BAR, "Stars")]
    assert person.deleted() == {"bagel"}
