import asyncio

from msgspec import msgpack

from local_host import LocalHost
from shoal.engine.dispatch import answer
from shoal.engine.session import Session
from shoal.model.library import Changes, Library
from shoal.model.messages import ORGANISE, WARM_UP, Call
from shoal.model.mirror import News
from small_library import small_library


class SlowHost(LocalHost):
    async def asset(self, name):
        await asyncio.sleep(0)
        return await super().asset(name)


def call(job, request, changes):
    return Call(job, msgpack.encode(request), News(False, changes), "", "", "")


def test_a_job_never_undoes_changes_that_arrive_while_it_runs():
    async def overlap():
        session, arriving = Session(SlowHost()), small_library().changes_from(Library())
        return await asyncio.gather(
            answer(session, call(ORGANISE.handler, Changes(), Changes())),
            answer(session, call(WARM_UP.handler, True, arriving)),
        )

    first, second = asyncio.run(overlap())
    assert not msgpack.decode(first.result, type=Changes)
    assert not second.crash


def test_a_fault_comes_back_as_its_traceback():
    reply = asyncio.run(
        answer(Session(LocalHost()), call("correcting.split_group", "?", Changes()))
    )
    assert "KeyError" in reply.crash
