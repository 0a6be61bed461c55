import pytest

from shoal.editor.store import Store
from shoal.editor.unsaved_shards import UnsavedShards
from shoal.model.errors import RefusalError
from shoal.model.library import Changes
from shoal.storage import shards, workspace
from shoal.storage.shards import FORMAT_VERSION, needing_spares, read_shards, seal
from small_library import small_library, small_store


def stored():
    store = Store()
    ledger = UnsavedShards(store)
    store.load(small_library())
    return dict(ledger.all_shards())


def unpack(content):
    head = content[: workspace.header_length(content)]
    ranges = workspace.part_ranges(head, len(content))
    return {name: content[start:end] for name, (start, end) in ranges.items()}


def test_shards_read_back_as_the_library():
    result = read_shards(stored())
    assert (result.library, result.damaged) == (small_library(), [])


def test_any_changed_byte_is_noticed_and_costs_only_its_shard():
    whole = stored()
    name = next(name for name in whole if b"Mars" in whole[name])
    for place in range(len(whole[name])):
        broken = bytearray(whole[name])
        broken[place] ^= 1
        result = read_shards(whole | {name: bytes(broken)})
        assert result.damaged == [name]
        assert result.library.groups == small_library().groups
        assert needing_spares(whole | {name: bytes(broken)}, whole) == [name]


def test_a_failed_save_is_part_of_the_next():
    store, _ = small_store()
    ledger = UnsavedShards(store)
    store.commit(Changes(settings={"a": "1"}))
    first = ledger.revision
    store.commit(Changes(cards={"rye": None}))
    assert {name.split("/")[1] for name, _ in ledger.unsaved_shards()} == {"settings", "cards"}
    ledger.mark_saved(first)
    assert {name.split("/")[1] for name, _ in ledger.unsaved_shards()} == {"cards"}


def test_a_save_holds_the_library_as_it_was_when_it_began():
    store = Store()
    ledger = UnsavedShards(store)
    store.commit(small_library().changes_from(store.library))
    before, saving = store.library.copy(), ledger.unsaved_shards()
    first = next(saving)
    store.commit(Changes(items={"rye": None}))
    assert read_shards(dict(ledger.unsaved_shards())).library == store.library != before
    assert read_shards(dict([first, *saving])).library == before


def test_an_older_version_is_migrated_and_a_newer_copy_is_preferred(monkeypatch):
    def shout(tables):
        for item in tables["items"].values():
            item["title"] = item["title"].upper()

    old = stored()
    monkeypatch.setattr(shards, "FORMAT_VERSION", FORMAT_VERSION + 1)
    monkeypatch.setattr(shards, "migrate", lambda tables, _: shout(tables))
    assert read_shards(old).library.items["rye"].title == "RYE"
    both = old | {shards.shard_name("settings", 0): seal({"a": "1"})}
    assert read_shards(both).library.settings == {"a": "1"}


def test_a_newer_version_is_read_as_far_as_it_is_understood():
    newer = {
        "9/items/0": seal({"a": {"id": "a", "title": "A", "scent": "new"}}),
        "9/smells/0": seal({"b": 1}),
    }
    result = read_shards(newer)
    assert (result.version, result.library.items["a"].title) == (9, "A")


def test_a_workspace_cut_anywhere_is_refused():
    content = workspace.header([("a", 3), ("b", 2)]) + b"abcde"
    assert unpack(content) == {"a": b"abc", "b": b"de"}
    for end in range(len(workspace.MAGIC), len(content)):
        with pytest.raises(RefusalError, match=r"cut short|damaged"):
            unpack(content[:end])
