import asyncio

import numpy as np
import pytest
from msgspec.structs import replace

from local_host import LocalHost
from shoal.bench.inputs import Inventor
from shoal.engine.library_index import index_library
from shoal.engine.search.analysis import analyse
from shoal.engine.session import Session
from shoal.engine.warm_up import load_knowledge, warm_up
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.protocol.analysis import Request, SearchScope
from shoal.text.encoder import Encoder

GERMAN = "Wie man das Brot mit dem Sauerteig backt und nicht kauft"


def library_of(count, seed=0):
    links = Inventor(seed=seed).links(count)
    items = [Item(f"{seed}-{n}", link.title, link.url) for n, link in enumerate(links)]
    items += [Item(f"de{n}", f"{GERMAN} {n} | Backstube", f"https://b.de/{n}") for n in range(9)]
    return Library(items={item.id: item for item in items})


def opened(library, derived=(), may_store=True):
    session = Session(LocalHost(), library.copy())
    session.host.derived = derived
    asyncio.run(load_knowledge(session))
    asyncio.run(warm_up(session, may_store))
    return session


def index_of(session):
    return asyncio.run(index_library(session, session.library))


def hits(session, query):
    return asyncio.run(analyse(session, Request(SearchScope(query))))


@pytest.fixture(scope="module")
def first():
    return opened(library_of(300))


def test_the_next_visit_fits_nothing_and_finds_the_same(first, monkeypatch):
    monkeypatch.delattr(Encoder, "fit")
    second = opened(first.library, first.host.derived)
    assert np.array_equal(index_of(second).vectors, index_of(first).vectors)
    assert second.host.derived is first.host.derived
    for query in ("brot", first.library.items["0-7"].title):
        assert hits(second, query) == hits(first, query)
        assert hits(second, query).ids


def test_what_changed_since_is_read_as_in_an_open_page(first):
    later, staying = first.library.copy(), opened(first.library)
    del later.items["0-0"]
    later.items["0-1"] = replace(later.items["0-1"], title="Zeppelins over Lisbon")
    later.items["new"] = Item("new", "Roggenbrot backen | Backstube", "https://b.de/neu")
    second, staying.library = opened(later, first.host.derived), later
    assert index_of(second).ids == sorted(later.items)
    assert np.array_equal(index_of(second).vectors, index_of(staying).vectors)
    assert hits(second, "zeppelin").ids[0] == "0-1"


def test_the_index_of_another_library_is_replaced(first):
    other = library_of(300, seed=1)
    second = opened(other, first.host.derived)
    assert np.array_equal(index_of(second).vectors, index_of(opened(other)).vectors)
    assert second.host.derived not in ([], first.host.derived)


def test_nothing_is_stored_without_leave_or_for_a_few_items(first):
    assert not opened(first.library, may_store=False).host.derived
    assert not opened(library_of(20)).host.derived
