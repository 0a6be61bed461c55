"""What holds for every format."""

import random
from unittest.mock import AsyncMock

import msgspec
import pytest

from sample_files import MARKUP, drop, mangled, one_of_each, opml, read, titles
from shoal.bench.made_files import png
from shoal.model.errors import RefusalError
from shoal.model.library import Changes
from shoal.protocol.jobs.imports import Imported

FILES = one_of_each("Crème brûlée") | {"opml": opml("http://a.org").encode(), "png": png()}


@pytest.fixture(autouse=True)
def without_organising(monkeypatch):
    monkeypatch.setattr("shoal.engine.imports.draft.organise", AsyncMock())
    no_proposals = AsyncMock(return_value=Changes())
    monkeypatch.setattr("shoal.engine.imports.draft.find_proposals", no_proposals)


@pytest.mark.parametrize("name", one_of_each(""))
def test_a_format_is_told_by_content_and_markup_stays_text(name):
    session, _ = drop({"misleading.dat": one_of_each(MARKUP)[name]})
    assert titles(session) == [MARKUP]


@pytest.mark.parametrize("name", FILES)
def test_cut_or_mangled_input_gives_items_or_a_clear_error(name):
    chance, whole = random.Random(name), FILES[name]
    cut = [whole[: chance.randrange(len(whole))] for _ in range(40)]
    for data in cut + [mangled(whole, chance) for _ in range(120)]:
        imported = drop({name: data})[1]
        assert imported.report.read or imported.report.feeds_added or imported.report.problems
        assert all(item.label for item in imported.changes.items.values())
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(imported), type=Imported) == imported


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (random.Random(1).randbytes(5000), "not in a format"),
        (b"\xef\xbb\xbfSHOAL WORKSPACE\r\n[]\r\n", "as it was exported"),
        ('{"name": "package"}', "neither bookmarks nor a feed"),
        ('[{"url": "ht', "cut short"),
        ("<?xml version='1.0'?><plist/>", "not of a kind"),
        ('[{"a":' * 1000, "200 levels"),
        ("<html>" + "<div>" * 300, "200 levels"),
        ("<opml>" + "<outline text='a'>" * 300 + "</opml>", "200 levels"),
        (b"mozLz40\0\xff\xff\xff\x7f", "256 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_their_cause(content, cause):
    with pytest.raises(RefusalError, match=cause):
        read(content)
