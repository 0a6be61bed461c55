"""Edits, jobs and the worker's answers, in the orders that a quick person brings about."""

import asyncio
from functools import partial

import pytest

from held_worker import settle, with_edits
from shoal.editor.commands import groups, items
from shoal.editor.commands.grouping import lift_all
from shoal.editor.work_in_hand import Readiness
from shoal.model.errors import RefusalError
from shoal.protocol.jobs.groups import ORGANISE
from shoal.protocol.jobs.imports import IMPORT_FILES, ImportRequest, Upload
from shoal.protocol.jobs.web import CRAWL
from small_library import paths

LINKS = b"https://example.org/barley\nhttps://example.org/venus\n"
RENAME = partial(groups.rename, group_id="sky", name="Night")
MOVE = partial(groups.move_items, item_ids=["rye"], group_id="sky")


def start_import(edits):
    async def work():
        request = ImportRequest((Upload("links.txt", len(LINKS)),), now=1)
        imported = await edits.worker.call(IMPORT_FILES, request, [LINKS])
        edits.store.commit(imported.changes, "Import")

    return edits.jobs.run("Importing", work, cancellable=True)


def retitle(library, title, note=""):
    return items.edit(library, "rye", title=title, tags="", note=note)


def start_job(edits):
    async def work():
        edits.store.commit(await edits.worker.call(ORGANISE, None), "Job")

    return edits.jobs.run("Working", work)


async def shout(session, _):
    return retitle(session.library, session.library.items["rye"].title.upper())


def labels(edits):
    return [step.label for step in edits.history.done]


@with_edits
async def test_an_edit_during_an_import_shows_at_once_and_outlasts_it(edits, worker, _):
    imported = start_import(edits)
    await settle()
    step = edits.edit("Rename", RENAME)
    assert edits.history.done == [step]
    assert paths(edits.store)["mars"] == ["Night"]
    await worker.release_all()
    assert imported.result()
    assert (len(edits.library.items), paths(edits.store)["mars"]) == (8, ["Night"])
    assert labels(edits) == ["Rename", "Import"]


@with_edits
async def test_an_edit_of_another_record_joins_the_result(edits, worker, _):
    done = start_job(edits)
    await settle()
    edits.edit("Rename", RENAME)
    await worker.release(shout)
    assert done.result()
    assert (edits.library.items["rye"].title, paths(edits.store)["mars"]) == ("RYE", ["Night"])


@with_edits
async def test_a_clash_has_the_job_done_again_on_the_edited_library(edits, worker, _):
    done = start_job(edits)
    await settle()
    edits.edit("Edit", partial(retitle, title="Pumpernickel"))
    await worker.release(shout)
    assert (done.done(), edits.library.items["rye"].title) == (False, "Pumpernickel")
    await worker.release(shout)
    assert edits.library.items["rye"].title == "PUMPERNICKEL"


@with_edits
async def test_the_cards_follow_a_move_in_the_same_step(edits, worker, _):
    before = edits.library.copy()
    step = edits.reorganise("Move", MOVE).result()
    assert (paths(edits.store)["rye"], edits.library.cards) == (["Sky"], before.cards)
    await worker.release_all()
    assert edits.library.cards["rye"] != before.cards["rye"]
    edits.take_back(step)
    assert (paths(edits.store)["rye"], edits.library.cards) == (["Food", "Bread"], before.cards)


@with_edits
async def test_an_undo_before_the_cards_are_placed_leaves_them_where_they_were(edits, worker, _):
    cards = dict(edits.library.cards)
    edits.reorganise("Move", MOVE)
    await settle()
    assert worker.waiting
    edits.history.undo()
    await worker.release_all()
    assert (paths(edits.store)["rye"], edits.library.cards) == (["Food", "Bread"], cards)


@with_edits
async def test_cancel_keeps_the_edits_made_meanwhile_and_the_next_job_runs(edits, worker, _):
    imported, next_job = start_import(edits), start_job(edits)
    await settle()
    edits.edit("Rename", RENAME)
    edits.jobs.cancel()
    await worker.release(shout)
    assert (imported.result(), next_job.result(), worker.restarts) == (False, True, 1)
    assert (len(edits.library.items), labels(edits)) == (6, ["Rename", "Job"])


@with_edits
async def test_a_failing_job_is_reported_once_and_holds_up_no_other(edits, worker, failures):
    async def refuse(*_):
        raise RefusalError("No room")

    imported, next_job = start_import(edits), start_job(edits)
    await worker.release(refuse)
    await worker.release(shout)
    assert (imported.result(), next_job.result(), labels(edits)) == (False, True, ["Job"])
    assert str(failures.pop()) == "No room"


@with_edits
async def test_an_edit_that_is_refused_or_cancelled_gives_no_step(edits, _, failures):
    followed = []
    edits.once_made(pending := edits.reorganise("Re-cluster", lift_all), followed.append)
    await settle()
    edits.jobs.cancel()
    await settle()
    edits.store.read_only = "Read-only"
    assert (pending.result(), edits.edit("Rename", RENAME), followed) == (None, None, [])
    assert str(failures.pop()) == "Read-only"


@with_edits
async def test_a_notices_undo_never_takes_back_a_later_import(edits, worker, _):
    offered = []
    pending = edits.reorganise("Re-cluster", lift_all)
    start_import(edits)
    edits.once_made(pending, offered.append)
    await worker.release_all()
    (step,) = offered
    assert (step.label, labels(edits)) == ("Re-cluster", ["Re-cluster", "Import"])
    with pytest.raises(RefusalError, match="Other changes have followed"):
        edits.take_back(step)
    assert len(edits.library.items) == 8
    edits.history.undo()
    edits.take_back(step)
    with pytest.raises(RefusalError, match="no longer"):
        edits.take_back(step)
    assert paths(edits.store)["rye"] == ["Food", "Bread"]


@with_edits
async def test_the_page_is_busy_from_an_edit_until_it_is_saved(edits, *_):
    events = []

    async def save():
        events.append("saved")

    edits.jobs.before_ready.append(save)
    edits.jobs.busy.listen(events.append)
    edits.edit("Rename", RENAME)
    assert events == [True]
    await settle()
    assert events == [True, "saved", False]


async def gather_pages(*_):
    return "pages"


@with_edits
async def test_cancel_spares_the_worker_until_a_running_fetch_is_out_of_it(edits, worker, _):
    fetch = asyncio.ensure_future(edits.worker.call(CRAWL, None))
    await settle()
    imported = start_import(edits)
    await settle()
    edits.jobs.cancel()
    await settle()
    assert (imported.result(), worker.restarts) == (False, 0)
    await worker.release(gather_pages)
    assert (fetch.result(), worker.restarts) == ("pages", 1)


@with_edits
async def test_a_tab_is_ready_to_hand_over_once_its_import_is_in(edits, worker, _):
    start_import(edits)
    await settle()
    assert edits.in_hand.wrap_up() == Readiness(is_ready=False)
    await worker.release_all()
    assert (edits.in_hand.wrap_up().is_ready, len(edits.library.items)) == (True, 8)


@with_edits
async def test_no_work_is_cut_short_for_a_handover_that_cannot_happen(edits, *_):
    finished = []
    edits.in_hand.finishers.append(lambda: finished.append("crawl"))
    edits.in_hand.obstacles.append(lambda: "A form is open.")
    assert (edits.in_hand.wrap_up(), finished) == (Readiness(obstacle="A form is open."), [])
