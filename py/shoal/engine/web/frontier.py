"""Which link a crawl follows next, by the link weights of Kerne et al., section 3."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from shoal.engine.web.private import is_public, is_public_page
from shoal.model.items import Link, site_of

HOP_WEIGHT = 0.5  # what a link keeps of its page's weight, so the crawl goes broad before deep
NOT_A_DOCUMENT = re.compile(
    r"\.(?:zip|gz|bz2|xz|7z|rar|exe|msi|dmg|apk|iso|mp[34]|m4a|mov|webm|ogg|css|js|svg)$", re.I
)


@dataclass
class CandidateLink:
    url: str
    weight: float
    hops: int
    from_public: bool  # so it must not be let redirect, perhaps to a private address


class Frontier:
    def __init__(self, start: str, most_hops: int, same_site: bool) -> None:
        self._candidates = {start: CandidateLink(start, 1.0, 0, from_public=False)}
        self._visited: set[str] = set()
        self._most_hops = most_hops
        self._same_site = same_site
        self.refused: set[str] = set()  # private addresses that public pages link to

    def take(self) -> CandidateLink | None:
        """The heaviest, and of equals the one found first."""
        best = max(self._candidates.values(), key=lambda each: each.weight, default=None)
        if best:
            self._visited.add(best.url)
            del self._candidates[best.url]
        return best

    def add_links(self, page: CandidateLink, found_at: str, links: Iterable[Link]) -> None:
        """A candidate's weight is the sum of what each page that links to it passes on."""
        self._visited.add(found_at)
        self._candidates.pop(found_at, None)
        if page.hops >= self._most_hops:
            return
        from_public = is_public_page(found_at)
        for url in dict.fromkeys(link.url.partition("#")[0] for link in links):
            if from_public and not is_public(url):
                self.refused.add(url)
            elif self._is_wanted(url, found_at):
                candidate = self._candidates.setdefault(
                    url, CandidateLink(url, 0, page.hops + 1, False)
                )
                candidate.weight += page.weight * HOP_WEIGHT
                candidate.hops = min(candidate.hops, page.hops + 1)
                candidate.from_public |= from_public

    def _is_wanted(self, url: str, page: str) -> bool:
        in_reach = not self._same_site or site_of(url) == site_of(page)
        return in_reach and url not in self._visited and not NOT_A_DOCUMENT.search(url)
