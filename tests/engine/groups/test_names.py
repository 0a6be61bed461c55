import asyncio
import random

import pytest

from search_library import ITEMS, understood
from shoal.engine.groups.namers import set_namer
from shoal.engine.groups.names import name_sets
from shoal.model.items import FolderPath, Item
from shoal.model.settings import BANNED_WORDS

STARS = [item.title for item in ITEMS if item.id.startswith("stars")]
ENDINGS = ["for a start", "in an hour", "once more", "at last", "as it is", "by the way"]


def about(*patterns):
    return [pattern.format(ending) for pattern in patterns for ending in ENDINGS]


def library_of(sets, banned):
    """Each set is of titles or of items' fields. One about stars is added."""
    items = [
        Item(f"{number}-{n:02}", **(entry if isinstance(entry, dict) else {"title": entry}))
        for number, entries in enumerate([*sets, STARS])
        for n, entry in enumerate(entries)
    ]
    session, index = understood(items)
    session.library.apply(BANNED_WORDS.change(tuple(banned)))
    ids = ([i.id for i in items if i.id.startswith(f"{n}-")] for n in range(len(sets) + 1))
    return session, index, session.library, list(map(index.rows_of, ids))


def named(*sets, banned=()):
    return asyncio.run(name_sets(*library_of(sets, banned)))


def phrase_of(titles):
    """The best of the titles' own words, whatever heading may be better still."""
    namer, places = asyncio.run(set_namer(*library_of([titles], ())))
    return namer.candidates.written(namer.candidates.shortlists(namer.members(places))[0][0].column)


def name_of(entries, **settings):
    return named(entries, **settings)[0]


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (about("Try machine learning {}", "Machine Learning {}"), "Machine learning"),
        (about("On jQuery {}", "jquery {}"), "jQuery"),
        (about("We went to Hong Kong {}"), "Hong Kong"),
        (about("Some lo-fi {}"), "Lo-fi"),
        (about("My C++ {}"), "C++"),
        (about("A tomato {}", "More tomatoes {}"), "Tomatoes"),
        (about("Watch Game of Thrones {}"), "Game of Thrones"),
        (about("How do I sort rows in Excel {}", "Why does it crash in Excel {}"), "Excel"),
        (about("Finally made an amazing guide to origami {}"), "Origami"),
        (about("THE BEST ORIGAMI EVER", "An origami {}"), "Origami"),
    ],
)
def test_a_name_is_the_noun_that_the_titles_share_well_spelt(titles, expected):
    assert name_of(titles) == expected


def test_a_general_topic_names_a_group_that_never_says_it():
    titles = ["Lakers beat Celtics", "Yankees win in ninth inning", "Federer takes Wimbledon"]
    titles += ["Arsenal score late", "Quarterback out for season", "Athletes break record"]
    assert name_of(titles) == "Sports"


def test_what_a_site_adds_to_every_title_is_no_name():
    subjects = ["Origami cranes", "Easy origami", "Origami boxes", "Paper folding", "Wet folding"]
    pages = [
        {"title": f"{subject} - Clipvault Central", "url": f"https://cv.example/{n}"}
        for n, subject in enumerate(subjects)
    ]
    name = name_of(pages).lower()
    assert "origami" in name or "folding" in name


def test_a_word_only_in_addresses_is_no_name():
    pages = [{"title": t, "url": "https://a.example/threads/view"} for t in about("Origami {}")]
    assert name_of(pages) == "Origami"


def test_the_persons_own_folder_wins_unless_it_says_nothing():
    def filed(*names):
        return [
            {"title": t, "was_in": (FolderPath(names, "toolbar"),)} for t in about("Origami {}")
        ]

    assert name_of(filed("Bookmarks bar", "Things for Ada")) == "Things for Ada"
    for vague in ("To read", "New folder", "Imported 2019-03-14", "Unsorted"):
        assert name_of(filed("Bookmarks bar", vague)) == "Origami"


def test_a_tag_gets_the_capitals_that_the_titles_give_it():
    titles = ["Grids in CSS", "Centring a box", "Sticky headers", "Dark themes", "Fluid type"]
    assert name_of([{"title": title, "tags": ("css",)} for title in titles]) == "CSS"


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (
            ["房地产降温了", "北京房地产调控", "看房地产的明天", "谈房地产和税", "买房地产吗"],
            "房地产",
        ),
        (
            ["房地產降溫了", "台北房地產調控", "看房地產的明天", "談房地產和稅", "買房地產嗎"],
            "房地產",
        ),
        (
            ["プログラミングの基本", "はじめてのプログラミング", "プログラミングを学ぶ"],
            "プログラミング",
        ),
        (["機械学習の基本", "はじめての機械学習", "機械学習を学ぶ"], "機械学習"),
        (about("Die Fahrräder sind schnell und leicht {}"), "Fahrräder"),
    ],
)
def test_names_in_other_languages_are_whole_nouns(titles, expected):
    assert phrase_of(titles) == expected


def test_a_banned_word_is_in_no_name_in_any_form():
    name = name_of(about("Origami {}", "An origami crane {}"), banned=["ORIGAMIS"])
    assert "origami" not in name.lower()
    assert "astronomy" not in named(banned=["astronomy"])[0].lower()


def test_a_banned_chinese_word_does_not_ban_its_characters():
    titles = ["股票和港股", "谈股票与港股", "港股的股票", "股票之港股", "买股票"]
    assert name_of(titles * 5, banned=["股票"]) != "股票"
    assert "股" in name_of(["股票和港股", "港股和股市"] * 9, banned=["港股", "投资", "财经"])


@pytest.mark.parametrize("word", ["Unsorted", "New folder", "Misc"])
def test_nothing_is_named_as_a_heap_is(word):
    assert word.lower() not in name_of(about(f"The {word} of origami {{}}")).lower()


@pytest.mark.parametrize("word", ["John", "Paul", "draft", "thing", "io"])
def test_a_first_name_or_a_vague_word_gives_way_to_a_broader_name(word):
    songs = ["guitar solo", "live concert", "new album", "piano ballad", "jazz band", "folk songs"]
    assert word.lower() != name_of([f"{word}: {song}" for song in songs]).lower()


def test_siblings_always_get_names_that_differ():
    chance = random.Random(5)
    titles = [
        "",
        "???",
        "the",
        "404 Not Found",
        "Origami",
        "origami",
        "面",
        "2019",
        "Miscellaneous",
    ]
    for _ in range(8):
        sets = [chance.choices(titles, k=chance.randint(1, 3)) for _ in range(7)]
        names = [name.casefold() for name in named(*sets)]
        assert all(names)
        assert len(set(names)) == len(names)


def test_sets_are_named_by_more_than_the_word_that_found_them():
    session, library_index = understood(ITEMS)
    sets = [
        library_index.rows_of([i.id for i in ITEMS if topic in i.id]) for topic in ("code", "snake")
    ]
    names = asyncio.run(name_sets(session, library_index, session.library, sets, "python"))
    assert "programming" in names[0].lower()
    assert "snake" in names[1].lower()


@pytest.mark.parametrize("folder", ["De", "b", "x86b", "export.html", "links.tar.gz", "a/b"])
def test_no_fragment_code_or_file_is_a_name_whatever_the_old_folder_was_called(folder):
    folders = (FolderPath(("Bookmarks bar", folder), "toolbar"),)
    assert name_of([{"title": t, "was_in": folders} for t in about("Origami {}")]) == "Origami"


def test_a_heading_is_given_in_the_main_language():
    titles = ["Der Stürmer trifft und das Team ist Meister", "Die Sieger bei der Olympiade"]
    titles += ["Sie gewinnt das Turnier mit einem Satz", "Der Trainer und die Mannschaft"]
    titles += ["Ein Rekord für den Läufer und eine Medaille", "Das Rennen ist nicht zu gewinnen"]
    assert name_of(titles * 3) == "Sport"
