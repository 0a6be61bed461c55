"""Whether clusters gather the relevant documents better than the ranked list does.

A query is a word that several classes use, and each of those classes in turn is what is wanted.
The best cluster is the one with the highest share of it. The ranked list is read as far as that
cluster is long. Choosing the best is hindsight, so shuffled clusters of the same sizes are given.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import mean

from shoal.bench.frame import Bench
from shoal.bench.inputs import Inventor, LabelledLink, bookmark_file

INVENTED_ITEMS = 2_000
QUERIES = 5  # for each corpus
LEAST_CLUSTER = 5  # items, of a cluster and of a class that is wanted
LEAST_SHARE = 0.2  # of a word's items, for a class that is wanted


def record_relevance(bench: Bench) -> None:
    shares: defaultdict[str, list[float]] = defaultdict(list)
    for links in (bench.corpora() or {"": Inventor().links(INVENTED_ITEMS)}).values():
        classes, queries = {link.url: link.label for link in links}, _ambiguous_words(links)
        with bench.page() as driver:
            driver.add(bookmark_file(links))
            driver.show("list")
            for way in ("our vectors", "Keywords only"):
                for query, wanted in queries:
                    driver.search(query)
                    rows = driver.items()
                    labels = [classes[row["url"]] for row in rows]
                    for kind, share in _shares(labels, [str(row["group"]) for row in rows], wanted):
                        shares[f"{way}: {kind}"].append(share)
                driver.page.get_by_role("button", name="Clustering").click()
                driver.job(driver.page.get_by_label("Keywords only").click)
                driver.page.keyboard.press("Escape")
    for kind, values in shares.items():
        bench.record(f"Relevant with {kind}", 100 * mean(values), "%")


def _ambiguous_words(links: Sequence[LabelledLink]) -> list[tuple[str, list[str]]]:
    """The commonest words that have several large classes, each with those classes."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for link in links:
        for word in sorted(set(re.findall(r"[^\W\d]{5,}", f"{link.title} {link.text}".lower()))):
            uses[word][link.label] += 1
    found = []
    for word, counts in sorted(uses.items(), key=lambda pair: -pair[1].total()):
        least = max(LEAST_CLUSTER, LEAST_SHARE * counts.total())
        wanted = [label for label, count in counts.items() if count >= least]
        if len(wanted) > 1 and counts.total() < len(links) / 10:
            found.append((word, wanted))
    return found[:QUERIES]


def _shares(labels: list[str], groups: list[str], wanted: list[str]) -> Iterator[tuple[str, float]]:
    """From each hit's class and cluster, in order of rank."""
    shuffled = Random(0).sample(groups, len(groups))
    for label in wanted:
        best, by_chance = (_best_cluster(labels, each, label) for each in (groups, shuffled))
        if best:
            yield "best cluster", best.count(label) / len(best)
            yield "as many of the ranked list", labels[: len(best)].count(label) / len(best)
            yield "best shuffled cluster", by_chance.count(label) / len(by_chance)


def _best_cluster(labels: list[str], groups: list[str], wanted: str) -> list[str]:
    clusters: defaultdict[str, list[str]] = defaultdict(list)
    for label, group in zip(labels, groups, strict=True):
        clusters[group].append(label)
    large = (cluster for cluster in clusters.values() if len(cluster) >= LEAST_CLUSTER)
    return max(large, key=lambda cluster: cluster.count(wanted) / len(cluster), default=[])
