"""Subscribing to feeds, refreshing them, and listing their entries."""

from asyncio import Semaphore, gather
from contextlib import suppress

from msgspec.structs import replace

from shoal.engine.collage.learnt_words import rank
from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.engine.web.draft import WebImportDraft, checked_address
from shoal.engine.web.private import is_public, is_public_page
from shoal.engine.web.stories import fair_mix, stack_stories
from shoal.model.errors import RefusalError
from shoal.model.feeds import Feed, feed_id
from shoal.model.items import Item
from shoal.protocol.jobs.imports import Imported
from shoal.protocol.jobs.web import (
    LIST_ENTRIES,
    REFRESH,
    SUBSCRIBE,
    ListRequest,
    Refresh,
    Stacks,
    Subscribe,
)
from shoal.protocol.network import NOT_A_FEED, BlockedError, StoppedError
from shoal.readers.reading import Reading

AT_ONCE = 6  # requests; a browser allows as many to one site


@handles(SUBSCRIBE)
async def subscribe(session: Session, request: Subscribe) -> Imported:
    url = checked_address(request.address)
    intake = WebImportDraft(session, request.now)
    intake.progress(f"Fetching {url}", 0)
    with intake.noting(url):
        try:
            file = await intake.fetch(url)
            reading = await intake.read(file)
            may_follow = is_public if is_public_page(file.url or url) else bool
            if offered := next(filter(may_follow, reading.offered_feeds), None):
                url = offered
                reading = await intake.read(await intake.fetch(url))
        except BlockedError as refusal:  # subscribed all the same, for the other ways to fetch it
            await _add_failure(intake, Feed(feed_id(url), url, ""), refusal)
        else:
            if reading.feeds and not reading.channel:  # a list of feeds
                await intake.add(url, reading)
            else:
                await _add_feed(intake, Feed(feed_id(url), url, ""), reading)
    return await intake.finish()


@handles(REFRESH)
async def refresh(session: Session, request: Refresh) -> Imported:
    feeds = [feed for key in sorted(request.feeds) if (feed := session.library.feeds.get(key))]
    feeds = [feed for feed in feeds if feed.url]
    intake = WebImportDraft(session, request.now)
    slots = Semaphore(AT_ONCE)
    done: list[Feed] = []

    async def refresh_one(feed: Feed) -> None:
        with suppress(StoppedError):
            try:
                async with slots:
                    intake.progress(f"Fetching {feed.label}", len(done) / len(feeds))
                    file = await intake.fetch(feed.url)
                    await _add_feed(intake, feed, await intake.read(file))
            except RefusalError as refusal:
                await _add_failure(intake, feed, refusal)
            done.append(feed)

    await gather(*map(refresh_one, feeds))
    if len(done) < len(feeds):
        intake.note("Refresh", f"Stopped after {len(done)} of {len(feeds)} feeds.")
    return await intake.finish()


async def _add_feed(intake: WebImportDraft, feed: Feed, reading: Reading) -> None:
    """Under the subscription's own id, wherever its address redirects."""
    if reading.channel is None:
        raise RefusalError(NOT_A_FEED)
    (found,) = reading.feeds
    reading.feeds = [replace(found, id=feed.id, url=feed.url, checked=intake.now)]
    reading.items = [replace(item, feed=feed.id) for item in reading.items]
    await intake.add(feed.label, reading)


async def _add_failure(intake: WebImportDraft, feed: Feed, refusal: RefusalError) -> None:
    failed = replace(feed, checked=intake.now, problem=str(refusal))
    await intake.add(feed.label, Reading(feeds=[failed], warnings=[failed.problem]))


@handles(LIST_ENTRIES)
async def list_entries(session: Session, request: ListRequest) -> Stacks:
    def is_wanted(entry: Item) -> bool:
        return {
            "unread": not entry.read,
            "new": entry.added > request.since,
            "starred": entry.starred,
            "all": True,
        }[request.showing]

    entries = (item for item in session.library.items.values() if item.kind == "entry")
    stacks = stack_stories(entry for entry in entries if request.feed in ("", entry.feed))
    stacks = [stack for stack in stacks if any(map(is_wanted, stack))]
    if request.order != "newest":
        stacks = fair_mix(stacks)
    if request.order == "interest" and stacks:
        by_first = {stack[0].id: stack for stack in stacks}
        stacks = [by_first[key] for key in await rank(session, list(by_first))]
    return [[entry.id for entry in stack] for stack in stacks]
