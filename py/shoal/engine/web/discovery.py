"""Finding the feed that a site's page names."""

from shoal.engine.web.private import is_public, is_public_page
from shoal.readers.reading import Reading


def offered_feed(page: Reading, found_at: str) -> str:
    """The first, or empty. A public page may not point at a private address."""
    may_follow = is_public if is_public_page(found_at) else bool
    return next(filter(may_follow, page.offered_feeds), "")
