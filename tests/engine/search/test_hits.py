import asyncio
import random
import sqlite3
from functools import cache

import numpy as np
import pytest
from msgspec import json

from search_library import ITEMS, PYTHON_HITS, session_of, understood
from shoal.engine.library_index import index_library
from shoal.engine.search.hits import find, search
from shoal.model.items import Body, Element, FolderPath, Item, body_key
from shoal.model.links import LinkCheck
from shoal.protocol.queries import Clause
from shoal.text.search import ranking

JUNE_2019 = 1_560_000_000
SPECIAL = [
    Item("cpp", "Modern C++ idioms", "https://www.isocpp.example/idioms"),
    Item("csharp", "Events in C#", "https://docs.learn.example/a9f3k27q"),
    Item("c", "Pointers in C"),
    Item("cafe", "Le Café de Flore"),
    Item("zh", "机器学习入门教程"),
    Item("obama", "奥巴马访问日本"),
    Item("panama", "巴拿马运河与巴马长寿村"),
    Item("ja", "初心者のためのプログラミング"),
    Item("blog", "料理のブログ"),
    Item("arrow", "What does -> mean 🦀"),
    Item("bulb", "How to change a light bulb", text="Hows and whys."),
    Item("band", "The Who"),
    Item("auto", "Buying a used automobile"),
    Item("tagged", "Weekend project", tags=("Woodwork",), date=JUNE_2019, kind="pdf"),
    Item(
        "filed", "Old letter", was_in=(FolderPath(("Papers", "To read")),), text="About zeppelins."
    ),
    Item("entry", "Village fair", kind="entry"),
    Item("node", "Streams in Node.js", "https://forge.example/Ada/streams?tab=1"),
    Item("fork", "Chocolate fork", "https://forge.example/adam", tags=('12" "deep" tins',)),
    Item("paper", "On finches", authors=("Darwin, Charles", "Émile Roux")),
    Item(
        "gone",
        "Lost",
        "https://x.example/",
        check=LinkCheck(url="https://x.example/", status="dead", at=1),
    ),
]


@cache
def library():
    session, library_index = understood(ITEMS + SPECIAL)
    return library_index, session.library


def hits(query, like=""):
    return [library()[0].ids[row] for row in find(*library(), query, like).rows]


def topics(query):
    return {item_id.split("-")[0] for item_id in hits(query)}


def test_bm25_is_sqlites_but_for_the_idf():
    texts = [
        "rye rye loaf",
        "rye",
        "oat loaf tin",
        "oat cake",
        "plum",
        "fig jam on a rye roll",
        "x",
    ]
    index = sqlite3.connect(":memory:")
    index.execute("create virtual table d using fts5(text)")
    index.executemany("insert into d values (?)", zip(texts))
    theirs = [-s for (s,) in index.execute("select bm25(d) from d where d match 'rye'")]
    counts = np.array([text.split().count("rye") for text in texts])
    ours = ranking.bm25(counts, np.array([len(text.split()) for text in texts]))
    assert ours[counts > 0] / np.log(1 + 4.5 / 3.5) == pytest.approx(theirs / np.log(4.5 / 3.5))


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("C++", "cpp"),
        ("node tutorial", "node"),
        ("nodejs", "node"),
        ("c#", "csharp"),
        ("CAFE", "cafe"),
        ("flöre", "cafe"),
        ("学习", "zh"),
        ("机器学习", "zh"),
        ("->", "arrow"),
        ("🦀", "arrow"),
        ("the who", "band"),
        ("woodwork", "tagged"),
        ("zeppelin", "filed"),
        ("zeppe", "filed"),
        ("isocpp", "cpp"),
        ("a9f3k27q", "csharp"),
        ("https://docs.learn.example/a9f3k27q", "csharp"),
        ("django flask", "code-00"),
        ("django flask xqzzyv", "code-00"),
    ],
)
def test_the_best_hit(query, first):
    assert hits(query)[0] == first


@pytest.mark.parametrize(("query", "only"), [("奥巴马", "obama"), ("プログラミング", "ja")])
def test_part_of_a_chinese_or_japanese_word_is_no_match(query, only):
    assert hits(query) == [only]


def test_every_item_with_the_word_is_a_hit_and_no_unrelated_one():
    assert len(hits("python")) == PYTHON_HITS
    assert topics("pyth") == {"code", "snake", "comedy"}


def test_a_stop_word_or_a_stray_common_word_makes_no_hit():
    assert topics("how to repair a car") <= {"cars", "auto"}
    assert topics("change the brakes clutch and engine") <= {"cars", "auto"}


def test_a_word_finds_its_synonym():
    assert hits("car")[-1] == "auto"
    assert "automobile" in find(*library(), "car").words.marks
    assert topics("automobile") == {"auto", "cars"}
    assert topics("+automobile") == {"auto"}


@pytest.mark.parametrize("query", ["xqzzyv", "the xqzzyv", "asdfgh qwrtp", '"', "site:", "鑫燚"])
def test_nonsense_finds_nothing(query):
    assert hits(query) == []


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"monty python"', {"comedy"}),
        ('"python monty"', set()),
        ('"python snakes"', set()),
        ("python +snakes", {"snake"}),
        ("python -snakes -monty", {"code"}),
        ('python -"python programming"', {"snake", "comedy"}),
        ("python site:snake.example", {"snake"}),
        ("site:https://www.isocpp.example/", {"cpp"}),
        ("site:learn.example", {"csharp"}),
        ("site:earn.example", set()),
        ("site:learn", {"csharp"}),
        ("python -site:code.example", {"snake", "comedy"}),
        ("tag:woodwork", {"tagged"}),
        ("tag:wood", set()),
        ('folder:"to read"', {"filed"}),
        ("folder:papers", {"filed"}),
        ("kind:PDF", {"tagged"}),
        ("kind:entries", {"entry"}),
        ("after:2019-06 before:2019-07", {"tagged"}),
        ("after:2019-06-09 before:2019-07", set()),
        ("before:someday", set()),
        ("year:2019", {"tagged"}),
        ("year:2020-2019 -site:example", {"tagged"}),
        ("year:2018 weekend", set()),
        ("-after:2020 -site:example", {"tagged"}),
        ("-year:2019 -site:example", set()),
        ("site:forge.example/ada", {"node"}),
        ("site:https://forge.example/ada/streams/", {"node"}),
        (str(Clause('12" "deep" tins', "tag")), {"fork"}),
        ('author:"charles darwin"', {"paper"}),
        ("author:emile", {"paper"}),
        ('author:"charles roux"', set()),
        ("status:dead", {"gone"}),
        ("status:alive", set()),
        ("+node", {"node"}),
        ("streams -node", set()),
    ],
)
def test_operators_narrow(query, expected):
    assert topics(query) == expected


def test_a_needed_word_only_narrows_the_hits():
    assert set(hits("django +flask")) <= set(hits("django"))


def test_operators_alone_list_the_newest_first():
    assert hits("site:comedy.example") == [f"comedy-{n:02}" for n in range(5, -1, -1)]


def test_more_like_this_starts_with_the_item_and_keeps_to_its_topic():
    found = hits("", like="bread-03")
    assert found[0] == "bread-03"
    assert len(found) > 5
    assert all(item_id.startswith("bread") for item_id in found)


def test_marks_are_the_librarys_own_spellings():
    assert set(find(*library(), "the cafes").words.marks) == {"Café"}
    assert "学习" in find(*library(), "学习").words.marks


def test_any_string_is_a_valid_query():
    chance = random.Random(2)
    parts = [*'"-+ *\\([.?\0é学ー\u0301', "site:", "before:", "python", "  ", "tag:", "C++", "9"]
    for _ in range(300):
        found = hits("".join(chance.choices(parts, k=chance.randint(1, 7))))
        assert len(found) == len(set(found))


def test_an_empty_library_has_no_hits():
    session, library_index = understood([])
    assert len(find(library_index, session.library, "python").rows) == 0


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pyhton", "python"),
        ("Choclate", "chocolate"),
        ("sourddough", "sourdough"),
        ("terrarum", "terrarium"),
        ("astronimy", "astronomy"),
        ("lumbrjackk", "lumberjack"),
    ],
)
@pytest.mark.parametrize("beside", ["{}", "{} snake", "snake {} -kind:pdf"])
def test_a_misspelt_word_finds_what_the_word_finds_and_says_so(typed, meant, beside):
    assert hits(beside.format(typed)) == hits(beside.format(meant)) != []
    assert find(*library(), beside.format(typed)).words.corrections == ((typed, meant),)


@pytest.mark.parametrize("query", ['"pyhton"', "+pyhton", "pytho", "python broad", "cat", "a9f3k"])
def test_no_word_is_corrected_that_is_insisted_on_begun_or_real(query):
    assert find(*library(), query).words.corrections == ()


def test_a_word_that_no_item_has_is_named():
    assert find(*library(), "the python xqzzyv").words.missing == ("xqzzyv",)


def test_a_phrase_is_marked_as_a_whole():
    words = find(*library(), '"cafe de" flore').words
    assert (words.phrases, words.marks) == (((("Café",), ("de",)),), ("Flore",))


@pytest.mark.parametrize(("query", "found"), [("€", 1), ("∂", 1), ('"≠"', 1), ("=", 0), ("£", 0)])
def test_a_symbol_is_found_deep_in_a_document(query, found):
    session = session_of([Item("pdf", "Report", body=body_key("pdf")), Item("other", "Other")])
    body = Body((Element("Words. " * 500), Element("It costs 5€, and ∂x ≠ 0.")))
    session.host.blobs[body_key("pdf")] = json.encode(body)
    library_index = asyncio.run(index_library(session, session.library))
    assert len(asyncio.run(search(session, library_index, query)).rows) == found
