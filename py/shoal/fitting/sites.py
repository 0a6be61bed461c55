"""The list of well-known sites: for each, the words of the headings that directories give it."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

from shoal.fitting.knowledge import Headed
from shoal.text.scan import words_in

# A classifier filled this source. Its vote counts less, and its two largest lists are obscure.
NOISY, OBSCURE = "olbat/ut1-blacklists", {("Shopping",), ("Games",)}
VOTE, NOISY_VOTE = 5, 2
VAGUE = {"and", "online", "services", "companies", "office", "grounds", "counter", "big", "box"}
MOST_WORDS = 3


def fit_sites(rows: Iterable[Headed]) -> bytes:
    """The file that `KnownSites` reads."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        if row.source != NOISY or row.path not in OBSCURE:
            words = [word for word in words_in(" ".join(row.path).lower()) if word not in VAGUE]
            for word in dict.fromkeys(words):
                votes[row.site][word] += NOISY_VOTE if row.source == NOISY else VOTE
    sites = defaultdict(list)
    for site, counts in sorted(votes.items()):
        best = counts.most_common(MOST_WORDS)
        sites[" ".join(word for word, count in best if 2 * count >= best[0][1])].append(site)
    lines = (f"{about}:{' '.join(hosts)}" for about, hosts in sorted(sites.items()))
    return zlib.compress("\n".join(lines).encode(), 9)
