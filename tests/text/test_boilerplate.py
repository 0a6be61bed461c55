import random

import pytest
from msgspec.structs import replace

from shoal.engine.search.hits import find
from shoal.model.items import Item
from shoal.numerics.words import Field
from topic_library import Shelf, on

TITLES = ["Rye loaf", "Pruning roses", "Saturn tonight", "Barre chords"]
SITES = {
    "www.youtube.com": "{} - YouTube",
    "en.wikipedia.org": "{} - Wikipedia, the free encyclopedia",
    "news.ycombinator.com": "{} | Hacker News",
    "www.nytimes.com": "{} - The New York Times",
    "www.amazon.com": "Amazon.com: {}",
}


def pages(host, pattern, titles=TITLES, **fields):
    return [
        Item(t, pattern.format(t), f"https://{host}/{n}", **fields) for n, t in enumerate(titles)
    ]


def boilerplate_of(shelf, item):
    library_index = shelf.understood()
    words = library_index.words.take(library_index.rows_of([item.id]))
    return " ".join(words.spellings[t] for t in words.tokens[words.fields == Field.BOILERPLATE])


@pytest.mark.parametrize(
    ("host", "pattern", "added"),
    [
        ("www.nytimes.com", "{} - The New York Times", "The New York Times"),
        ("www.amazon.com", "Amazon.com: {}", "Amazon com"),
        ("vimeo.com", "{} on Vimeo", "Vimeo"),
        ("baike.baidu.com", "{}_百度百科", "百 度 百 科"),
        ("python.org", "{} in Python", ""),
    ],
)
def test_what_a_site_adds_is_told_from_the_title(host, pattern, added):
    items = pages(host, pattern)
    assert boilerplate_of(Shelf(items), items[0]) == added


def test_a_description_that_every_page_has_is_boilerplate():
    items = pages("tube.example", "{}", text="Enjoy the videos you love.")
    assert boilerplate_of(Shelf(items), items[0]) == "Enjoy the videos you love"


def test_a_title_keeps_its_words_if_it_has_no_others():
    items = pages("bank.example", "Mortgage rates | Offers")
    assert boilerplate_of(Shelf(items), items[0]) == ""


def test_one_later_page_is_read_by_what_its_site_was_seen_to_add():
    *first, later = pages("news.ycombinator.com", "{} | Hacker News")
    shelf = Shelf(on() + first)
    shelf.add([later])
    assert boilerplate_of(shelf, later) == "Hacker News"


def test_a_whole_title_is_still_found_as_a_phrase():
    shelf = Shelf(pages("news.ycombinator.com", "{} | Hacker News"))
    assert len(find(shelf.understood(), shelf.library, '"Rye loaf | Hacker News"').rows) == 1


def test_titles_as_browsers_save_them_group_by_topic_and_not_by_site():
    choose = random.Random(0).choice
    items = [
        replace(each, title=SITES[host].format(each.title), url=f"https://{host}/{number}")
        for number, each in enumerate(on())
        for host in [choose(list(SITES))]
    ]
    assert Shelf(items).agreement() > 0.8


def entries(pattern, items):
    return [
        replace(each, feed="f", url=f"https://site{n}.example/", text=pattern.format(each.title))
        for n, each in enumerate(items)
    ]


def test_a_feed_is_the_source_of_its_entries_wherever_they_link():
    items = entries("The post {} appeared first on Acme.", on("bread"))
    assert boilerplate_of(Shelf(items), items[0]) == "appeared first on Acme"


def test_an_address_in_a_text_is_no_prose_but_can_be_found():
    item = Item("a", "Rye loaf", text="Comments: https://forum.example/threads/crumb")
    shelf = Shelf([item])
    assert boilerplate_of(shelf, item) == "https forum example threads crumb"
    assert len(find(shelf.understood(), shelf.library, '"crumb"').rows) == 1


def test_what_one_page_repeats_is_its_own():
    item = Item("a", "Rye loaf", "https://bake.example/", text="Knead the dough well. " * 9)
    assert boilerplate_of(Shelf([item]), item) == ""
