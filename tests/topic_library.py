"""Libraries whose topics are known: the sample's titles, each labelled by its invented site."""

import asyncio
from collections import Counter
from functools import cache

from sklearn.metrics import adjusted_mutual_info_score

from local_host import DATA, LocalHost
from sample_files import read
from shoal.engine.groups.assign import file_items
from shoal.engine.library_index import index_library
from shoal.engine.session import Session
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.record import make_id
from shoal.tree.groups import Tree

SITES = {
    "bread": "crumbandcrust thefloursack ovenspring",
    "garden": "plotandpot greenthumbnotes allotmentdiary",
    "python": "pythonpatterns snakecharmer",
    "space": "darkskylog orbitwatch backyardscope",
    "money": "steadypenny plainmoney nestegg",
    "travel": "slowrails farandnear packlight",
    "running": "easymiles stridelab strongdaily",
    "guitar": "fretwork practiceroom chordbook",
    "photos": "lightandlens shutternotes grainandframe",
    "history": "pastimperfect oldroads archivist",
}


@cache
def _sample():
    return read((DATA / "sample" / "bookmarks.html").read_bytes()).items


def item(topic, title, **fields):
    """The id ends in the topic, and starts with a hash so that its order gives nothing away."""
    return Item(f"{make_id(title)}-{topic}", title, **fields)


def on(*topics):
    """Items with a title and nothing else."""
    return [
        item(topic, found.title)
        for topic in topics or SITES
        for found in _sample()
        if found.url.split("/")[2].removesuffix(".example") in SITES[topic].split()
    ]


def topic_of(item_id):
    return item_id.partition("-")[2]


class Shelf:
    """A library with its session, which files what is added."""

    def __init__(self, items=(), host=None):
        self.session, self.library = Session(host or LocalHost()), Library()
        self.add(items)

    def understood(self, **options):
        return asyncio.run(index_library(self.session, self.library, **options))

    def add(self, items):
        self.library.items.update({each.id: each for each in items})
        changes = asyncio.run(file_items(self.session, self.understood(), self.library))
        self.library.apply(changes)
        return changes

    def tops(self, items=None):
        """Each item's top group, or "" if it is unsorted."""
        paths, filings = Tree(self.library).paths, self.library.filings
        ids = self.library.items if items is None else [each.id for each in items]
        return {key: "".join(paths[filings[key].group][:1]) for key in ids}

    def agreement(self, items=None):
        tops = self.tops(items)
        return adjusted_mutual_info_score(list(map(topic_of, tops)), list(tops.values()))

    def home(self, items):
        """The top group that most of the items are in, and their share in it."""
        [(group, count)] = Counter(self.tops(items).values()).most_common(1)
        return group, count / len(items)
