"""Changes to subscriptions."""

from shoal.model.feeds import Feed, feed_id
from shoal.model.items import Removal
from shoal.model.library import Changes


def unsubscribe(feed: Feed, now: int) -> Changes:
    """Its entries stay. It is remembered as removed, so that no list brings it back."""
    ids = {feed.id, feed_id(feed.url)}  # they differ if it was found through its site
    return Changes(feeds={feed.id: None}, removed={key: Removal(now) for key in ids})
