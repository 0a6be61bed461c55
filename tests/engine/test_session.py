"""Emptying the worker's cache changes nothing but its speed."""

import asyncio

from msgspec import msgpack

from local_host import LocalHost
from sample_files import page
from shoal.editor.commands import items
from shoal.engine.dispatch import answer
from shoal.engine.handlers import HANDLERS
from shoal.engine.session import Session
from shoal.engine.web.pages import crawl
from shoal.model.library import Changes
from shoal.protocol.envelope import Call
from shoal.protocol.job import Feature, Job
from shoal.protocol.jobs.web import Crawl, Fetch
from shoal.protocol.mirror import News
from small_library import small_library

RETITLE = Job(Feature.INDEX, "retitle", str, Changes)


def call(title, is_offer_taken):
    news = News(is_offer_taken, Changes())
    return Call(RETITLE.feature, RETITLE.name, msgpack.encode(title), news, "", "")


def test_jobs_take_turns_and_the_mirror_follows_them(monkeypatch):
    session, seen = Session(LocalHost(), small_library()), []

    async def retitle(session, title):
        seen.append(session.library.items["rye"].title)
        session.cache.clear()
        await asyncio.sleep(0)
        return items.edit(session.library, "rye", title=title, tags="", note="")

    async def both():
        await asyncio.gather(
            answer(session, call("First", False)), answer(session, call("Second", True))
        )

    monkeypatch.setitem(HANDLERS, (RETITLE.feature, RETITLE.name), (RETITLE, retitle))
    asyncio.run(both())
    assert seen == ["Rye", "First"]


def test_a_site_is_asked_no_sooner_than_its_pause_allows():
    session = Session(LocalHost(web={"https://example.org/": page("Home")}))
    for _ in range(2):
        session.cache.clear()
        asyncio.run(crawl(session, Fetch(Crawl("https://example.org/", pause=600), now=1)))
    (wait,) = session.host.waits
    assert 0 < wait <= 600
