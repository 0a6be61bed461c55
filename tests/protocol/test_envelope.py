import asyncio

import pytest
from msgspec import msgpack

from shoal.model.library import Changes, Library
from shoal.protocol import envelope
from shoal.protocol.envelope import Reply, reply_with, result_in
from shoal.protocol.jobs.imports import Imported, Report
from small_library import small_library


def changes():
    made = small_library().changes_from(Library())
    made.cards["gone"] = None
    return made


@pytest.mark.parametrize("make", [changes, lambda: Imported(changes(), Report(3), ["rye"])])
def test_a_large_result_arrives_whole_with_pauses(make, monkeypatch):
    monkeypatch.setattr(envelope, "SLICE", 2)
    result, pauses = make(), []

    async def pause():
        pauses.append(None)

    reply = msgpack.decode(msgpack.encode(reply_with(result)), type=Reply)
    assert asyncio.run(result_in(reply, type(result), pause)) == result == make()
    assert len(pauses) > 3


def test_a_small_result_comes_in_one_piece():
    assert not reply_with(Changes(settings={"a": "1"})).slices
