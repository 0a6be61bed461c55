import asyncio
import pkgutil
from importlib import import_module

from msgspec import msgpack

from local_host import LocalHost
from shoal.engine.dispatch import answer, register_handlers
from shoal.engine.handlers import HANDLERS
from shoal.engine.session import Session
from shoal.model.library import Changes, Library
from shoal.protocol import jobs
from shoal.protocol.envelope import Call
from shoal.protocol.job import Job
from shoal.protocol.jobs.groups import ORGANISE
from shoal.protocol.jobs.index import WARM_UP
from shoal.protocol.mirror import News
from small_library import small_library


class SlowHost(LocalHost):
    async def asset(self, name):
        await asyncio.sleep(0)
        return await super().asset(name)


def call(job, request, changes):
    return Call(job.feature, job.name, msgpack.encode(request), News(False, changes), "", "")


def test_a_job_never_undoes_changes_that_arrive_while_it_runs():
    async def overlap():
        session, arriving = Session(SlowHost()), small_library().changes_from(Library())
        return await asyncio.gather(
            answer(session, call(ORGANISE, Changes(), Changes())),
            answer(session, call(WARM_UP, True, arriving)),
        )

    first, second = asyncio.run(overlap())
    assert not msgpack.decode(first.result, type=Changes)
    assert not second.crash


def test_a_fault_comes_back_as_its_traceback(monkeypatch):
    monkeypatch.setattr("shoal.engine.organise.organise", lambda *_: {}["missing"])
    reply = asyncio.run(answer(Session(LocalHost()), call(ORGANISE, Changes(), Changes())))
    assert "KeyError" in reply.crash


def test_every_job_has_a_handler_of_its_own():
    modules = [
        import_module(f"{jobs.__name__}.{m.name}") for m in pkgutil.iter_modules(jobs.__path__)
    ]
    declared = [job for module in modules for job in vars(module).values() if isinstance(job, Job)]
    assert declared
    for job in declared:
        register_handlers(job.feature)
        assert HANDLERS[job.feature, job.name][0] is job


def test_a_job_that_only_fetches_holds_up_no_other(monkeypatch):
    fetch = Job(WARM_UP.feature, "hanging", bool, bool, only_fetches=True)

    async def overlap():
        session, answered = Session(LocalHost()), asyncio.Event()
        monkeypatch.setitem(
            HANDLERS, (fetch.feature, fetch.name), (fetch, lambda *_: answered.wait())
        )
        fetching = asyncio.ensure_future(answer(session, call(fetch, True, Changes())))
        await asyncio.sleep(0)
        other = await asyncio.wait_for(answer(session, call(ORGANISE, Changes(), Changes())), 60)
        assert not fetching.done()
        answered.set()
        return other, await fetching

    assert not any(reply.crash for reply in asyncio.run(overlap()))
