import asyncio

import pytest

from filing import put_filings, put_groups
from search_library import ITEMS, PYTHON_HITS, session_of, titled
from shoal.engine.groups.filing import Filing
from shoal.engine.search.analysis import analyse
from shoal.model.folders import Folder
from shoal.model.items import Item
from shoal.model.settings import AS_PUBLISHED
from shoal.protocol.analysis import Analysis, Clustering, QueryWords, Request, SearchScope

WAYS = [
    Clustering(),
    Clustering(cut="count", count=5),
    Clustering(cut="similarity", least_similarity=0.9),
    Clustering(keywords_only=True),
]


def analysed(session, scope, clustering=WAYS[0]):
    return asyncio.run(analyse(session, Request(scope, clustering)))


def topics(analysis):
    return [{analysis.ids[hit].split("-")[0] for hit in c.hits} for c in analysis.clusters]


@pytest.fixture
def session():
    return session_of(ITEMS)


def test_the_senses_of_a_word_are_told_apart_and_named(session):
    analysis = analysed(session, SearchScope("python"))
    assert topics(analysis) == [{"code"}, {"snake"}, {"comedy"}]
    names = [cluster.name.lower() for cluster in analysis.clusters]
    assert "programming" in names[0]
    assert "snake" in names[1]
    assert any(name in names[2] for name in ("monty python", "comedy", "humor"))


def test_keywords_divide_the_hits_and_leave_out_the_query(session):
    words = [keyword.word for keyword in analysed(session, SearchScope("python")).keywords]
    assert set(words[:2]) == {"snake", "programming"}
    assert not {"python", "Python", "and", "example", "code"} & set(words)


def test_chinese_and_japanese_keywords_are_words():
    titles = [
        "股票市场的基金经理",
        "股票市场与房地产",
        "今天的股票和基金经理",
        "プログラミングと股票",
    ]
    analysis = analysed(
        session_of(ITEMS + titled(*titles, "プログラミングの股票")), SearchScope("股票")
    )
    words = {keyword.word for keyword in analysis.keywords}
    assert {"基金", "プログラミング"} <= words | {word[:2] for word in words}
    assert not {"票市", "金经", "プロ", "股票"} & words


def test_the_count_and_the_least_similarity_set_the_clusters(session):
    def count(**fields):
        return len(analysed(session, SearchScope("python"), Clustering(**fields)).clusters)

    assert [count(cut="count", count=n) for n in (1, 2, 7)] == [1, 2, 7]
    loose, tight = (count(cut="similarity", least_similarity=x) for x in (-1, 0.99))
    assert loose == 1
    assert tight > 7


def test_keywords_only_sets_aside_the_hits_that_have_none(session):
    analysis = analysed(session, SearchScope("python"), Clustering(keywords_only=True, keywords=2))
    assert topics(analysis) == [{"code"}, {"snake"}, {"comedy"}]
    assert (analysis.clusters[-1].name, analysis.clusters[-1].colour) == ("", None)


def test_as_published_labels_a_cluster_with_its_most_frequent_keyword(session):
    session.library.apply(AS_PUBLISHED.change(True))
    analysis = analysed(session, SearchScope("python"), Clustering(cut="count", count=3))
    assert [cluster.name for cluster in analysis.clusters][:2] == ["programming", "snake"]


def test_a_drill_down_keeps_the_order_and_clusters_afresh(session):
    whole = analysed(session, SearchScope("python"))
    inside = tuple(whole.ids[hit] for hit in whole.clusters[0].hits)
    analysis = analysed(session, SearchScope("python", within=inside))
    assert analysis.ids == inside
    assert len(analysis.clusters) > 1
    assert "programming" not in [keyword.word for keyword in analysis.keywords]


def test_a_drill_down_forgets_items_that_have_gone(session):
    assert analysed(session, SearchScope(within=("gone", "code-01"))).ids == ("code-01",)


def test_with_no_query_the_clusters_are_the_librarys_groups(session):
    filings = {item.id: Filing("a" if item.id < "comedy" else "b") for item in ITEMS[1:]}
    groups = {"a": Folder("a", "Apples", colour=7), "b": Folder("b", "Beans", colour=3)}
    put_groups(session.library, groups)
    put_filings(session.library, filings | {ITEMS[0].id: Filing()})
    clusters = analysed(session, SearchScope()).clusters
    assert [(c.name, c.colour) for c in clusters] == [("Apples", 7), ("Beans", 3), ("", None)]
    assert set().union(*topics(analysed(session, SearchScope(group="b")))) == {
        "comedy",
        "snake",
        "stars",
    }


@pytest.mark.parametrize("clustering", WAYS)
@pytest.mark.parametrize(
    "items",
    [
        titled("Python"),
        titled("Python eggs", "Python code"),
        titled(*["Python eggs"] * 20),
        titled("python", "", "???"),
        ITEMS,
        [Item(f"{n}{item.id}", f"{item.title} python") for n in range(4) for item in ITEMS],
    ],
    ids=["one", "two", "identical", "wordless", "some", "more than the seeds"],
)
@pytest.mark.parametrize("scope", [SearchScope("python"), SearchScope()], ids=["query", "library"])
def test_every_hit_is_in_one_cluster_and_one_tip_whatever_the_input_order(items, clustering, scope):
    analysis = analysed(session_of(items), scope, clustering)
    everything = list(range(len(analysis.ids)))
    assert everything
    assert sorted(hit for cluster in analysis.clusters for hit in cluster.hits) == everything
    assert sorted(hit for node in analysis.tree for hit in node.hits) == everything
    assert len({cluster.name for cluster in analysis.clusters}) == len(analysis.clusters)
    assert analysis == analysed(session_of(items[::-1]), scope, clustering)


def test_identical_items_are_one_cluster():
    analysis = analysed(
        session_of(ITEMS + titled(*["Knitting socks"] * 9)), SearchScope("knitting")
    )
    assert [len(cluster.hits) for cluster in analysis.clusters] == [9]


def test_no_hits_make_an_empty_analysis(session):
    assert analysed(session, SearchScope("xqzzyv")) == Analysis(
        words=QueryWords(missing=("xqzzyv",))
    )
    assert len(analysed(session, SearchScope("python")).ids) == PYTHON_HITS


def test_a_corrected_word_has_the_clusters_of_the_word_itself(session):
    assert (
        analysed(session, SearchScope("pyhton")).clusters
        == analysed(session, SearchScope("python")).clusters
    )
