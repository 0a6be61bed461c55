import asyncio

from msgspec.structs import replace

from local_host import LocalHost
from sample_files import NOW, PROSE, drop, netscape, one_of_each, page, titles
from shoal.bench.made_files import png, zipped
from shoal.editor.commands import items
from shoal.engine.imports.files import import_files
from shoal.engine.session import Session
from shoal.protocol.jobs.imports import ImportRequest, Upload
from shoal.readers import limits


def link(name, attributes=""):
    return f'<DT><A HREF="https://example.org/{name}" {attributes}>{name}</A>'


def test_the_same_address_is_one_item_and_the_counts_add_up():
    session, imported = drop(
        {
            "a": netscape(
                "<H3>Kitchen</H3><DL>",
                link("quince", 'ADD_DATE="200" TAGS="jam"'),
                "</DL>",
                "<H3>Garden</H3><DL>",
                link("quince", 'ADD_DATE="100" TAGS="fruit"'),
                "</DL>",
                link("quince?utm_source=mail"),
                '<DT><A HREF="place:sort=8">Recent</A>',
            )
        }
    )
    quince, report = session.library.items[imported.ids[0]], imported.report
    assert [folder.names for folder in quince.was_in] == [("Kitchen",), ("Garden",)]
    assert (quince.tags, quince.date, quince.added) == (("jam", "fruit"), 100, NOW)
    assert (
        report.read,
        report.added,
        report.already_there,
        sum(not entry.item for entry in session.library.entries.values()),
    ) == (
        4,
        2,
        1,
        1,
    )


def test_the_same_files_twice_add_nothing_and_their_order_does_not_matter():
    files = {f"folder/{name}": content for name, content in one_of_each("Rye").items()}
    session, first = drop(files)
    assert not first.report.problems
    assert session.library == drop(dict(reversed(files.items())))[0].library
    assert not drop(files, session)[1].changes


def test_what_the_person_removed_or_edited_stays_so():
    files = {"a": netscape(link("gone"), link("kept", 'TAGS="old"'))}
    session, imported = drop(files)
    gone, kept = imported.ids
    library = session.library
    library.apply(items.remove(library, [gone], NOW))
    library.items[kept] = replace(
        library.items[kept], title="Mine", tags=(), edited=("title", "tags")
    )
    again = drop(files, session)[1]
    assert not again.changes
    assert again.report.skipped == {"removed earlier": 1}


def test_a_bad_file_never_stops_the_rest():
    archive = zipped({"cut.json": '{"roots": {', "in.zip": zipped({"b.html": netscape(link("b"))})})
    session, imported = drop(
        {"empty": "", "a": netscape(link("a")), "z.zip": archive, "d/.DS_Store": "x"}
    )
    assert titles(session) == ["a", "b"]
    assert [problem.file for problem in imported.report.problems] == ["empty", "z.zip/cut.json"]


def test_a_saved_page_takes_in_its_folder_of_parts():
    saved = page("Rye", f'<p>{PROSE}</p><img src="./My%20rye_files/loaf.png">')
    session, _ = drop(
        {
            "d/My rye.html": saved,
            "d/My rye_files/loaf.png": png(),
            "d/My rye_files/ad.html": page("Ad"),
        }
    )
    (item,) = session.library.items.values()
    assert session.host.blobs[item.image] == png()


def test_a_file_past_the_limit_is_not_even_loaded():
    request = ImportRequest((Upload("huge", limits.MAX_FILE_BYTES + 1),), NOW)
    imported = asyncio.run(import_files(Session(LocalHost(uploads=[])), request))
    assert "256 MB" in imported.report.problems[0].cause


def test_archives_within_an_archive_share_one_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 3000)
    inner = {f"{name}.zip": zipped({"a.txt": f"{name}\n\n" + "word " * 400}) for name in "AB"}
    session, imported = drop({"outer.zip": zipped(inner)})
    assert titles(session) == ["A"]
    assert "unpacks" in imported.report.problems[0].cause


def test_a_file_that_would_overfill_the_library_adds_nothing(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ITEMS", 2)
    session, imported = drop({"1": netscape(link("a")), "2": netscape(link("b"), link("c"))})
    assert titles(session) == ["a"]
    assert "limit" in imported.report.problems[0].cause
