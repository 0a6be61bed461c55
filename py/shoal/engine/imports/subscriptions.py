"""Adding the feeds that were read to those of the library."""

from msgspec.structs import replace

from shoal.language.wording import counted
from shoal.model.feeds import Feed
from shoal.model.library import Library
from shoal.protocol.jobs.imports import Report
from shoal.readers.reading import Reading

UNSUBSCRIBED = "in a feed that you unsubscribed from"


def merge_feeds(reading: Reading, draft: Library, report: Report) -> set[str]:
    """Put each entry under its subscription's id, and return the feeds that are older news.

    Only the feed itself subscribes again. A list, or the command's file, does not.
    """
    by_url = {feed.url: feed for feed in draft.feeds.values() if feed.url}
    ids: dict[str, str] = {}
    outdated: set[str] = set()
    left_out: set[str] = set()
    for feed in reading.feeds:
        known = draft.feeds.get(feed.id) or by_url.get(feed.url)
        if not known and feed.id in draft.removed and reading.channel is None:
            left_out.add(feed.id)
            continue
        report.feeds_added += known is None
        merged = _updated(known, feed) if known else feed
        draft.feeds[merged.id], ids[feed.id] = merged, merged.id
        draft.removed.pop(feed.id, None)
        if 0 < feed.checked < merged.checked:
            outdated.add(merged.id)
    kept = [item for item in reading.items if item.feed not in left_out]
    if len(kept) < len(reading.items):
        report.skip(UNSUBSCRIBED, len(reading.items) - len(kept))
    reading.items = [replace(item, feed=ids.get(item.feed, item.feed)) for item in kept]
    if left_out:
        feeds = counted(len(left_out), "feed")
        reading.warnings.append(
            f"Left out {feeds} that you unsubscribed from. Add › A feed subscribes again."
        )
    return outdated


def _updated(known: Feed, new: Feed) -> Feed:
    """The name and folder that it has, and the later status.

    That the page may not read a feed says nothing against the command, which may.
    """
    if new.is_blocked and known.by_command:
        latest = known
    elif new.by_command and known.is_blocked:
        latest = new
    else:
        latest = new if new.checked and new.checked >= known.checked else known
    is_fetched_here = new.checked and not new.by_command and not new.problem
    return replace(
        latest,
        id=known.id,
        url=new.url if is_fetched_here else known.url,  # no file changes what is fetched
        title=known.title or new.title,
        folder=known.folder or new.folder,
        site=known.site or new.site,
    )
