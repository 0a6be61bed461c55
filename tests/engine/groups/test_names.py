import asyncio
import random

import pytest

from filing import put_filings, put_groups
from search_library import ITEMS, understood
from shoal.engine.groups.filing import Filing
from shoal.engine.groups.names import name_groups, name_sets
from shoal.model.folders import Folder
from shoal.model.items import FolderPath, Item
from shoal.model.settings import BANNED_WORDS

STARS = [item.title for item in ITEMS if item.id.startswith("stars")]
BREAD = [item.title for item in ITEMS if item.id.startswith("bread")]
ENDINGS = ["for a start", "in an hour", "once more", "at last", "as it is", "by the way"]


def about(*patterns):
    return [pattern.format(ending) for pattern in patterns for ending in ENDINGS]


def named(members, groups=(), banned=()):
    """Names by group id, from titles or items by group id. A sibling about stars is added."""
    items, filings = [], {}
    for group, entries in {"stars": STARS, **members}.items():
        for n, entry in enumerate(entries):
            fields = entry if isinstance(entry, dict) else {"title": entry}
            items.append(Item(f"{group}-{n:02}", **fields))
            filings[items[-1].id] = Filing(group)
    session, library_index = understood(items)
    library = session.library
    put_filings(library, filings)
    put_groups(
        library, {key: Folder(key) for key in ("stars", *members)} | {g.id: g for g in groups}
    )
    library.apply(BANNED_WORDS.change(tuple(banned)))
    library.apply(asyncio.run(name_groups(session, library_index, library)))
    return {key: group.name for key, group in library.groups.items()}


def name_of(entries, **settings):
    return named({"it": entries}, **settings)["it"]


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


def test_two_topics_that_do_not_belong_together_make_no_pair():
    assert "&" not in name_of(about("On Haskell {}", "On origami {}"))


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
    assert name_of(titles) == expected


def test_a_banned_word_is_in_no_name_in_any_form():
    name = name_of(about("Origami {}", "An origami crane {}"), banned=["ORIGAMIS"])
    assert "origami" not in name.lower()
    assert "astronomy" not in named({}, banned=["astronomy"])["stars"].lower()


def test_a_banned_chinese_word_does_not_ban_its_characters():
    titles = ["股票和港股", "谈股票与港股", "港股的股票", "股票之港股", "买股票"]
    assert name_of(titles, banned=["股票"]) == "港股"


def test_names_that_exist_are_kept_and_not_repeated_whatever_their_case():
    names = named({"old": BREAD, "new": about("Origami {}")}, [Folder("old", "ORIGAMI")])
    assert names["old"] == "ORIGAMI"
    assert [name.casefold() for name in names.values()].count("origami") == 1


def test_a_top_group_is_never_called_unsorted():
    assert name_of(about("The Unsorted {}")).casefold() != "unsorted"


def test_a_subgroup_says_more_than_its_parent():
    members = {
        "a": about("Origami cranes {}"),
        "b": about("Origami boxes {}"),
        "top": about("On origami {}"),
    }
    names = named(members, [Folder("a", parent="top"), Folder("b", parent="top")])
    assert names["top"] == "Origami"
    assert "cranes" in names["a"].lower()
    assert "boxes" in names["b"].lower()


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
        members = {f"g{n}": chance.choices(titles, k=chance.randint(0, 3)) for n in range(7)}
        names = [name.casefold() for name in named(members).values()]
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


def test_an_old_parents_name_goes_to_none_of_several_children():
    folders = (FolderPath(("Bookmarks bar", "Things for Ada"), "toolbar"),)
    members = {
        subject: [{"title": title, "was_in": folders} for title in about(subject + " {}")]
        for subject in ("Origami", "Golf", "Haskell")
    }
    names = named(members)
    assert all(names[subject] == subject for subject in members)


def test_a_heading_is_given_in_the_language_of_the_items():
    titles = ["Der Stürmer trifft und das Team ist Meister", "Die Sieger bei der Olympiade"]
    titles += ["Sie gewinnt das Turnier mit einem Satz", "Der Trainer und die Mannschaft"]
    titles += ["Ein Rekord für den Läufer und eine Medaille", "Das Rennen ist nicht zu gewinnen"]
    assert name_of(titles) == "Sport"
