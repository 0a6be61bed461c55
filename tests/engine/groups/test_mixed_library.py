"""Items of every kind and length share one set of topics."""

from collections import defaultdict
from html import escape
from itertools import product
from random import Random

from bookmark_trees import Person
from sample_files import drop
from shoal.bench.inputs import LabelledLink, bookmark_file
from shoal.bench.made_files import rss_feed
from shoal.bench.made_pdf import make_pdf
from shoal.engine.groups.filing import Filing, filed
from shoal.tree.groups import Tree
from topic_library import on
from working import BOOKMARKS

TOPICS = [
    "bread dough flour yeast oven loaf crust rye baking sourdough starter kneading",
    "telescope planet galaxy orbit comet nebula lunar eclipse astronomy stars saturn meteor",
    "bicycle chain brake gear pedal tyre saddle cycling wheel spokes puncture handlebar",
    "mortgage loan interest savings pension tax budget bank credit debt investing income",
]
FILLER = "the of and to in for with how best new guide first good year people work way using about"
EACH = 15


def test_pdfs_bookmarks_and_entries_group_by_topic():
    chance = Random(0)

    def words(topic, count):
        chosen = chance.choices(TOPICS[topic].split(), k=count // 2) + chance.choices(
            FILLER.split(), k=count // 2
        )
        return " ".join(chance.sample(chosen, len(chosen)))

    places = list(product(range(len(TOPICS)), range(EACH)))

    def links(site, length):
        return [
            LabelledLink(
                f"https://{site}.example/{topic}/{n}", words(topic, 8), words(topic, length)
            )
            for topic, n in places
        ]

    files = {
        "mine/marks.html": bookmark_file(links("marks", 0))[1],
        "mine/news.xml": rss_feed(links("news", 60)),
    }
    for topic, n in places:
        pages = [[words(topic, 12) for _ in range(30)] for _ in range(3)]
        files[f"mine/papers/{topic} {n}.pdf"] = make_pdf(pages, title=words(topic, 8))
    session, imported = drop(files)
    tree, groups = Tree(session.library), defaultdict(set)
    for key, (topic, _) in zip(imported.ids, places * 3, strict=True):  # read in order of name
        groups[topic].add(tree.paths[session.library.filings[key].group][:1])
    assert [len(found) for found in groups.values()] == [1] * len(TOPICS)
    assert len(set.union(*groups.values())) == len(TOPICS)


def test_a_feed_moves_no_bookmark_and_renames_no_group():
    person = Person(BOOKMARKS.read_text("utf-8"))
    person.sort()
    library, stories = person.library, [each.title for each in on("guitar", "history", "space")]

    def bookmarks():
        tree, keys = person.store.tree, [k for k, i in library.items.items() if i.kind != "entry"]
        return {key: (tree.names(tree.group_of(key)), library.cards[key]) for key in keys}

    unsure = sorted(library.filings)[::3]
    person.store.commit(
        filed(library, {k: Filing(library.filings[k].group, "doubtful") for k in unsure})
    )
    before = bookmarks()
    items = (
        f"<item><title>{escape(t)}</title><guid>{n}</guid></item>"
        for n, t in enumerate(stories * 2)
    )
    assert person.drop(f"<rss><channel>{''.join(items)}</channel></rss>", "news.xml").added > 100
    assert bookmarks() == before
